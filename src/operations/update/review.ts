import { createPatch, diffOf, type FilePair, pairByPath } from '../../install/patches/format.ts';
import type { PatchOutcome } from '../../install/patches/task.ts';
import type { ResolvedSource } from '../../install/resolve/resolve-source.ts';
import type { LockedSource } from '../../project/lock/lock.ts';
import { parseSkill } from '../../skill/read-skill.ts';
import { mainFileOf, type Skill, type SkillFile } from '../../skill/skill.ts';
import { compareText, own } from '../../support/collections.ts';
import { sha256 } from '../../support/hash.ts';
import { isBinary } from '../../support/text/decode.ts';

/** What an update does to one skill. */
export interface SkillChange {
  id: string;
  change: 'added' | 'changed' | 'renamed' | 'removed';
  /** For a renamed skill: its names before and after. It may keep its id all the same. */
  renamed?: { from: string; to: string };
  files: number;
  insertions: number;
  deletions: number;
  alerts: Alert[];
  newExecutables: string[];
  /** What became of the team's patch. */
  patch?: 'merged' | 'conflict' | 'upstream' | undefined;
  diff?: string | undefined;
}

/** Something that a skill can do after an update and could not before, which a reviewer must see first. */
export interface Alert {
  kind: 'hooks' | 'new-executables' | 'new-scripts' | 'changed-scripts' | 'new-allowed-tools' | 'new-hosts';
  /** The paths, tools or hosts. Empty for `hooks`. */
  names: string[];
}

const SCRIPT = /\.(sh|bash|zsh|ps1|bat|cmd|py|rb|pl|php|[cm]?[jt]s)$/i;
const URL_HOST = /\b(?:https?|wss?|ftp):\/\/(?:[^\s/@]{1,80}@)?([a-z0-9][a-z0-9.-]*[a-z0-9])/gi;

/** Compares a newly resolved source with its old lock entry. Skills with alerts come first. */
export async function reviewSource(
  previous: LockedSource,
  resolved: ResolvedSource,
  patchOf: (id: string) => PatchOutcome | undefined,
  withDiff: boolean,
): Promise<SkillChange[]> {
  const keptIds = new Set([...resolved.skills.values()].map(({ was }) => was));
  const removed = Object.keys(previous.skills).filter((id) => !keptIds.has(id));
  const differing = [...resolved.skills].filter(
    ([id, { was, upstream }]) => was !== id || own(previous.skills, id)?.integrity !== upstream.integrity,
  );
  const old = await resolved.readOld([...removed, ...differing.flatMap(([, { was }]) => was ?? [])]);
  const changes = differing.map(([id, { was, upstream }]): SkillChange => {
    const before = old.get(was ?? '')?.files ?? [];
    const patch = own(previous.skills, id)?.patch ? patchState(patchOf(id)) : undefined;
    return {
      ...compare(id, before, upstream.files, withDiff),
      ...kindOfChange(id, was, before, upstream.files),
      patch,
    };
  });
  for (const id of removed) changes.push({ ...compare(id, old.get(id)?.files ?? [], [], withDiff), change: 'removed' });
  return changes.sort((a, b) => Number(b.alerts.length > 0) - Number(a.alerts.length > 0) || compareText(a.id, b.id));
}

function compare(id: string, before: SkillFile[], after: SkillFile[], withDiff: boolean): Omit<SkillChange, 'change'> {
  const pairs = pairByPath(before, after);
  const alerts = alertsFor(pairs, before, after);
  const newExecutables = alerts.find(({ kind }) => kind === 'new-executables')?.names ?? [];
  const diff = withDiff ? createPatch(before.map(asText), after.map(asText), `${id}/`).toString() : undefined;
  return { id, files: pairs.length, ...countLines(pairs), newExecutables, alerts, diff };
}

type Kind = Pick<SkillChange, 'change' | 'renamed'>;

function kindOfChange(id: string, oldId: string | undefined, before: SkillFile[], after: SkillFile[]): Kind {
  if (oldId === undefined) return { change: 'added' };
  // A skill may keep its id in the lock, though its own files give it a new name.
  const [from, to] = oldId === id ? [parsed(before, id)?.id ?? id, parsed(after, id)?.id ?? id] : [oldId, id];
  return from === to ? { change: 'changed' } : { change: 'renamed', renamed: { from, to } };
}

function patchState(outcome: PatchOutcome | undefined): SkillChange['patch'] {
  return outcome?.conflicts ? 'conflict' : outcome?.patch ? 'merged' : 'upstream';
}

function alertsFor(pairs: readonly FilePair[], before: SkillFile[], after: SkillFile[]): Alert[] {
  const executables = pairs.filter(({ old, now }) => now?.executable && !old?.executable).map(({ path }) => path);
  const scripts = pairs.filter(
    ({ path, now }) => now && !executables.includes(path) && (now.executable || SCRIPT.test(path)),
  );
  const [was, is] = [parsed(before, ''), parsed(after, '')];
  const oldHosts = hostsIn(before);
  const lists: Alert[] = [
    { kind: 'new-executables', names: executables },
    { kind: 'new-scripts', names: scripts.filter(({ old }) => !old).map(({ path }) => path) },
    { kind: 'changed-scripts', names: scripts.filter(({ old }) => old).map(({ path }) => path) },
    { kind: 'new-allowed-tools', names: is?.allowedTools.filter((tool) => !was?.allowedTools.includes(tool)) ?? [] },
    { kind: 'new-hosts', names: [...hostsIn(after)].filter((host) => !oldHosts.has(host)) },
  ];
  const alerts = lists.filter(({ names }) => names.length > 0);
  const hooks = is?.frontMatter.hooks;
  const hasNewHooks = hooks !== undefined && JSON.stringify(hooks) !== JSON.stringify(was?.frontMatter.hooks);
  return hasNewHooks ? [{ kind: 'hooks', names: [] }, ...alerts] : alerts;
}

function parsed(files: readonly SkillFile[], id: string): Skill | undefined {
  const main = mainFileOf(files.map(({ path }) => path));
  const file = files.find(({ path }) => path === main);
  return file && parseSkill(file.bytes, file.path, id).skill;
}

function hostsIn(files: readonly SkillFile[]): Set<string> {
  const texts = files.filter((file) => !isBinary(file.bytes)).map(({ bytes }) => bytes.toString('latin1'));
  return new Set(texts.flatMap((text) => Array.from(text.matchAll(URL_HOST), ([, host = '']) => host.toLowerCase())));
}

function countLines(pairs: readonly FilePair[]): { insertions: number; deletions: number } {
  const lines = pairs
    .filter(({ old, now }) => !isBinary(old?.bytes) && !isBinary(now?.bytes))
    .flatMap(({ old, now }) => diffOf(old, now).hunks.flatMap((hunk) => hunk.lines));
  return {
    insertions: lines.filter((line) => line.startsWith('+')).length,
    deletions: lines.filter((line) => line.startsWith('-')).length,
  };
}

/** In a diff for people, a binary file is shown as one line. */
function asText(file: SkillFile): SkillFile {
  if (!isBinary(file.bytes)) return file;
  return { ...file, bytes: Buffer.from(`(binary, ${file.bytes.length} bytes, ${sha256(file.bytes).slice(0, 12)})\n`) };
}
