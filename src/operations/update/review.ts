import { createPatch, diffOf, type FilePair, pairByPath } from '../../install/patches/format.ts';
import type { PatchOutcome } from '../../install/patches/task.ts';
import type { ResolvedSource } from '../../install/resolve/resolve-source.ts';
import type { LockedSource } from '../../project/lock/lock.ts';
import { parseSkill } from '../../skill/read-skill.ts';
import { mainFileOf, type Skill, type SkillFile } from '../../skill/skill.ts';
import { own } from '../../support/collections.ts';
import { sha256 } from '../../support/hash.ts';
import { isBinary } from '../../support/text/decode.ts';
import { listOf } from '../../support/text/wording.ts';

/** What an update does to one skill. */
export interface SkillChange {
  id: string;
  change: 'added' | 'changed' | 'renamed' | 'removed';
  /** For a renamed skill: its names before and after. It may keep its id all the same. */
  renamed?: { from: string; to: string };
  files: number;
  insertions: number;
  deletions: number;
  /** What a reviewer must see first. */
  alerts: string[];
  newExecutables: string[];
  /** What became of the team's patch. */
  patch?: 'merged' | 'conflict' | 'upstream' | undefined;
  diff?: string | undefined;
}

const SCRIPT = /\.(sh|bash|zsh|ps1|bat|cmd|py|rb|pl|php|[cm]?[jt]s)$/i;

/** Compares a source as drafted with its old lock entry. Skills with alerts come first. */
export async function reviewSource(
  previous: LockedSource,
  draft: ResolvedSource,
  patchOf: (id: string) => PatchOutcome | undefined,
  withDiff: boolean,
): Promise<SkillChange[]> {
  const carriedOn = new Set([...draft.skills.values()].map(({ was }) => was));
  const removed = Object.keys(previous.skills).filter((id) => !carriedOn.has(id));
  const differing = [...draft.skills].filter(
    ([id, { was, upstream }]) => was !== id || own(previous.skills, id)?.integrity !== upstream.integrity,
  );
  const old = await draft.readOld([...removed, ...differing.flatMap(([, { was }]) => was ?? [])]);
  const compare = (id: string, before: SkillFile[], after: SkillFile[]): Omit<SkillChange, 'change'> => {
    const pairs = pairByPath(before, after);
    const newExecutables = pairs
      .filter(({ old: was, now }) => now?.executable && !was?.executable)
      .map(({ path }) => path);
    const diff = withDiff ? createPatch(...withoutBinaries(before, after), `${id}/`).toString() : undefined;
    return {
      id,
      files: pairs.length,
      ...countLines(pairs),
      newExecutables,
      alerts: after.length > 0 ? alertsFor(pairs, newExecutables, before, after) : [],
      diff,
    };
  };
  const changes = [
    ...differing.map(([id, skill]): SkillChange => {
      const before = old.get(skill.was ?? '')?.files ?? [];
      const [from, to] =
        skill.was === id ? [parsed(before, id)?.id ?? id, parsed(skill.upstream.files, id)?.id ?? id] : [skill.was, id];
      const kind =
        from === undefined
          ? { change: 'added' as const }
          : from === to
            ? { change: 'changed' as const }
            : { change: 'renamed' as const, renamed: { from, to } };
      return {
        ...compare(id, before, skill.upstream.files),
        ...kind,
        patch: own(previous.skills, id)?.patch ? patchState(patchOf(id)) : undefined,
      };
    }),
    ...removed.map((id): SkillChange => ({ ...compare(id, old.get(id)?.files ?? [], []), change: 'removed' })),
  ];
  return changes.sort((a, b) => Number(b.alerts.length > 0) - Number(a.alerts.length > 0) || (a.id < b.id ? -1 : 1));
}

function patchState(outcome: PatchOutcome | undefined): SkillChange['patch'] {
  return outcome?.conflicts ? 'conflict' : outcome?.patch ? 'merged' : 'upstream';
}

function alertsFor(
  pairs: readonly FilePair[],
  executables: readonly string[],
  before: SkillFile[],
  after: SkillFile[],
): string[] {
  const scripts = pairs.filter(
    ({ path, now }) => now && !executables.includes(path) && (now.executable || SCRIPT.test(path)),
  );
  const [was, is] = [parsed(before, ''), parsed(after, '')];
  const oldHosts = hostsIn(before);
  const lists: [string, readonly string[]][] = [
    ['new executables', executables],
    ['new scripts', scripts.filter(({ old }) => !old).map(({ path }) => path)],
    ['changed scripts', scripts.filter(({ old }) => old).map(({ path }) => path)],
    ['new allowed-tools', is?.allowedTools.filter((tool) => !was?.allowedTools.includes(tool)) ?? []],
    ['new hosts', [...hostsIn(after)].filter((host) => !oldHosts.has(host))],
  ];
  const hasNewHooks =
    is?.frontMatter.hooks !== undefined &&
    JSON.stringify(is.frontMatter.hooks) !== JSON.stringify(was?.frontMatter.hooks);
  return [
    ...(hasNewHooks ? ['new or changed hooks'] : []),
    ...lists.filter(([, items]) => items.length > 0).map(([what, items]) => `${what}: ${listOf(items, 3, '')}`),
  ];
}

function parsed(files: readonly SkillFile[], id: string): Skill | undefined {
  const main = mainFileOf(files.map(({ path }) => path));
  const file = files.find(({ path }) => path === main);
  return file && parseSkill(file.bytes, file.path, id).skill;
}

function hostsIn(files: readonly SkillFile[]): Set<string> {
  const texts = files.filter((file) => !isBinary(file.bytes)).map(({ bytes }) => bytes.toString('latin1'));
  return new Set(
    texts.flatMap((text) =>
      Array.from(
        text.matchAll(/\b(?:https?|wss?|ftp):\/\/(?:[^\s/@]{1,80}@)?([a-z0-9][a-z0-9.-]*[a-z0-9])/gi),
        (match) => (match[1] as string).toLowerCase(),
      ),
    ),
  );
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

/** In a diff for people, a binary file stands as one line. */
function withoutBinaries(before: SkillFile[], after: SkillFile[]): [SkillFile[], SkillFile[]] {
  const describe = (file: SkillFile): SkillFile =>
    isBinary(file.bytes)
      ? { ...file, bytes: Buffer.from(`(binary, ${file.bytes.length} bytes, ${sha256(file.bytes).slice(0, 12)})\n`) }
      : file;
  return [before.map(describe), after.map(describe)];
}
