import path from 'node:path';
import { type Catalog, type CatalogEntry, isAuthoredBy } from '../../catalog/catalog.ts';
import { readNativeList } from '../../project/native-list.ts';
import { inspectFolder } from '../../project/receipt/inspect.ts';
import type { NativeRecord, Receipt } from '../../project/receipt/receipt.ts';
import { isPrompt } from '../../skill/formats/format.ts';
import { unique } from '../../support/collections.ts';
import { isWithin, landingPath, linkTarget, lstatIfThere } from '../../support/disk/files.ts';
import { type Finding, warning } from '../../support/finding.ts';
import { listOf } from '../../support/text/wording.ts';
import { acceptances } from './acceptances.ts';
import { attempt, copyNeededFor, type NativeCopy, readCopy } from './copy.ts';
import { asWritten, holdsExactly, holdsNoWork, isLeftBehind } from './owner.ts';
import { keyOf, linksToCache, recordedPlaces, targetFolders } from './places.ts';

/** One skill in a native folder: a link to its folder, or a copy where a link will not do. */
export interface NativeEntry {
  entry: CatalogEntry;
  link?: string;
  copy?: NativeCopy | undefined;
  /** Why the skill cannot be read, if it has neither. */
  failure?: Finding | undefined;
}

export interface NativeStep {
  /** Absolute. */
  place: string;
  /** Its name in the receipt. */
  key: string;
  action: 'keep' | 'write' | 'remove' | 'leave-to-owner';
  wanted: NativeEntry | undefined;
  /** What the receipt says of the place afterwards, if it is ours then. */
  record: NativeRecord | undefined;
  /** Why the skill cannot be read. */
  failure?: Finding | undefined;
  /** A person's own files in a copy of ours. */
  privateFiles?: string[];
}

/** The signs that we made a place. There are several, since the receipt or the folder's list may have been lost. */
interface Evidence {
  record: NativeRecord | undefined;
  isListed: boolean;
  /** It is a link that we would make. */
  leadsToSkill: boolean;
}

type Decision = Pick<NativeStep, 'action' | 'record' | 'failure' | 'privateFiles'>;

const LEAVE: Decision = { action: 'leave-to-owner', record: undefined };
const NOTHING: Decision = { action: 'keep', record: undefined };

/** What it would take for each of `targets` to show the project's winners, and nothing else of ours. */
export async function planNativeFolders(
  catalog: Catalog,
  targets: readonly string[],
  receipt: Receipt,
): Promise<NativeStep[]> {
  const { project } = catalog;
  const root = landingPath(project.root);
  const folders = targetFolders(project, targets);
  const wantedAt = await wantedEntries(catalog, folders);
  const recorded = recordedPlaces(project, receipt).entries;
  const inUse = unique([...folders, ...[...recorded.keys()].map((place) => path.dirname(place))]);
  const listed = new Set(inUse.flatMap((folder) => [...readNativeList(folder)].map((name) => path.join(folder, name))));
  const linked = new Set(inUse.flatMap((folder) => [...linksToCache(project, folder).keys()]));
  const steps: NativeStep[] = [];
  for (const place of unique([...wantedAt.keys(), ...recorded.keys(), ...listed, ...linked])) {
    const wanted = wantedAt.get(place);
    const [stats, isListed] = [lstatIfThere(place), listed.has(place)];
    const leadsToLayer =
      isListed && !recorded.has(place) && stats?.isSymbolicLink() && isInLayer(catalog, linkTarget(place));
    const evidence = {
      record: recorded.get(place),
      isListed,
      leadsToSkill: linked.has(place) || leadsToLayer === true,
    };
    const decision = !stats
      ? replacing(wanted, NOTHING)
      : stats.isSymbolicLink()
        ? decideOnLink(root, place, wanted, evidence)
        : await decideOnFolder(catalog, place, wanted, evidence);
    steps.push({ place, key: keyOf(root, place), wanted, failure: wanted?.failure, ...decision });
  }
  return steps;
}

export function takenWarning({ place, key, wanted, privateFiles }: NativeStep): Finding {
  const missed = wanted ? `, and agents that read it miss the catalog's \`${path.basename(place)}\`` : '';
  const held = wanted?.copy?.heldBack;
  const plugin = held && lstatIfThere(path.join(place, held.files[0].path)) ? ' and may run its unaccepted plugin' : '';
  const [cause, remedy] = privateFiles
    ? [`holds your ${listOf(privateFiles)}`, 'move that elsewhere']
    : ['is not ours or was edited', 'move it into a layer, or delete it'];
  const hint = `${remedy}; then run \`skill-central install\``;
  return warning('NATIVE_TAKEN', `${cause}, so it stays${missed}${plugin}`, hint, { file: key });
}

async function wantedEntries(catalog: Catalog, folders: readonly string[]): Promise<Map<string, NativeEntry>> {
  const { project } = catalog;
  // An id that a personal layer or a global install wins is left to MCP, so that the two never disagree.
  const winners = catalog.skills
    .filter(isPrompt)
    .filter((entry) => isAuthoredBy(project, entry) || entry.install?.owner.global === project.global);
  const acceptedIn = acceptances();
  const wanted = new Map<string, NativeEntry>();
  for (const entry of folders.length > 0 ? winners : []) {
    const { copy, failure } = await attempt(copyNeededFor(catalog, entry, acceptedIn));
    const [parent, real] = [landingPath(path.dirname(entry.location)), landingPath(entry.location)];
    // A target may also be a layer, and then its own skills are there already.
    for (const folder of folders.filter((one) => !isWithin(one, parent) && !isWithin(one, real)))
      wanted.set(
        path.join(folder, entry.id),
        copy || failure ? { entry, copy, failure } : { entry, link: path.relative(folder, real) },
      );
  }
  return wanted;
}

function isInLayer({ project, layers }: Catalog, file: string): boolean {
  return layers.some(
    (layer) => (project.global || layer.scope === 'project') && isWithin(landingPath(layer.path), file),
  );
}

/** Writes the wanted skill. `otherwise` applies if none is wanted, or it cannot be read. */
function replacing(
  wanted: NativeEntry | undefined,
  otherwise: Decision = { action: 'remove', record: undefined },
): Decision {
  if (wanted?.link) return { action: 'write', record: { link: wanted.link } };
  return wanted?.copy ? { action: 'write', record: { files: asWritten(wanted.copy.files) } } : otherwise;
}

function decideOnLink(root: string, place: string, wanted: NativeEntry | undefined, evidence: Evidence): Decision {
  const { record, isListed, leadsToSkill } = evidence;
  const [right, written] = [wanted?.link, record?.link].map((link) => link && path.resolve(path.dirname(place), link));
  const target = linkTarget(place);
  if (wanted?.link && target === right) return { action: 'keep', record: { link: wanted.link } };
  const skillFolder = wanted && landingPath(wanted.entry.location);
  const isOurs =
    leadsToSkill ||
    target === written ||
    ((isListed || record !== undefined) && isLeftBehind(place, root, written ?? skillFolder));
  // A link to a skill that cannot be read goes too, since it may show a plugin.
  if (isOurs) return replacing(wanted);
  return wanted ? LEAVE : NOTHING;
}

async function decideOnFolder(
  catalog: Catalog,
  place: string,
  wanted: NativeEntry | undefined,
  { record, isListed }: Evidence,
): Promise<Decision> {
  const isKnown = isListed || record !== undefined;
  // Where links are not allowed, a copy stands in for one.
  const { copy, failure } = wanted?.link && isKnown ? await attempt(readCopy(catalog, wanted.entry)) : (wanted ?? {});
  if (failure) return { action: 'keep', record, failure };
  const files = copy && asWritten(copy.files);
  if (files && holdsExactly(place, files)) return { action: 'keep', record: { files } };
  const whole = copy?.heldBack && asWritten([...copy.files, ...copy.heldBack.files]);
  const versions = isKnown ? [record?.files, files, whole] : [];
  if (versions.some((version) => version && holdsNoWork(place, version))) return replacing(wanted);
  // While it has a record it stays in the folder's list, and so git goes on ignoring a person's `.env` in it.
  const privateFiles = isKnown ? inspectFolder(place, record?.files ?? files ?? [])?.private : undefined;
  return privateFiles?.length ? { ...LEAVE, record: record ?? { files }, privateFiles } : LEAVE;
}
