import { maySelectMore } from '../../project/config/edit-request.ts';
import { type LockedSource, toLockPath } from '../../project/lock/lock.ts';
import { type DiscoveredSkill, isFolderNamedAfter, without } from '../../skill/discovery/settle-ids.ts';
import { SkillCentralError, withDetails } from '../../support/error.ts';
import { type Finding, warning } from '../../support/finding.ts';
import { type DiscoveredSource, faultsOf } from './discover-source.ts';
import { oldEntryOf } from './follow-ids.ts';
import { matchRequest, type Selection } from './match-request.ts';
import { mentionNamesakes } from './namesakes.ts';
import { noSkills, noSuchSkill, refuseUnmatched } from './not-found.ts';
import { mentionOtherRepositories } from './other-repositories.ts';

/** What the request picks, checked against what the source has and what the lock had. `name` is the source's. */
export function selectSkills(source: DiscoveredSource, name: string, previous?: LockedSource): Selection {
  const selection = matchRequest(source);
  // A skill stays selected wherever upstream moves it, until the config narrows the selection.
  const keepsLocked = previous !== undefined && !maySelectMore(previous.request, source.request);
  if (keepsLocked) refuseBroken(source, name, previous);
  const stays = (skill: DiscoveredSkill): boolean =>
    keepsLocked && skill.lockedId !== undefined && !oldEntryOf(skill, previous)?.via;
  const picked = [...selection.picked, ...without(selection.notExcluded, selection.picked).filter(stays)];

  // A new entry that matches nothing is a typo. An old one names a skill that upstream has dropped, and gets a warning.
  const { skills = [], exclude = [], overrides = {} } = previous?.request ?? {};
  const oldEntries = new Set([...skills, ...exclude, ...Object.keys(overrides)]);
  const unmatched = [...selection.unmatched, ...selection.unmatchedExclusions, ...unmatchedOverrides(source)];
  const typos = unmatched.filter((entry) => !oldEntries.has(entry));
  refuseUnmatched(source, typos);
  if (picked.length === 0) throw noSkills(source);
  return { ...selection, picked };
}

/** What a person may have expected of a git source, and does not get. */
export function selectionWarnings(
  source: DiscoveredSource,
  { picked, unmatched }: Selection,
  name: string,
  previous?: LockedSource,
): Finding[] {
  const { request } = source;
  const hint = `if it is gone for good, take it out of \`sources.${name}\``;
  const dropped = [...unmatched, ...unmatchedOverrides(source)].map((entry) =>
    warning('NOT_FOUND', noSuchSkill(source, entry).message, hint),
  );
  // Namesakes are mentioned once, when a skill is new, unless its folder's name suggests that the wrong one is locked.
  const doubtful = picked.filter((skill) => skill.lockedId === undefined || !isFolderNamedAfter(skill));
  const asksForAll = !request.skills && (!previous || maySelectMore(request, previous.request));
  return [
    ...(request.skills ? source.findings : faultsOf(source)),
    ...dropped,
    ...mentionNamesakes(source, picked, doubtful),
    ...(asksForAll ? mentionOtherRepositories(source, 12) : []),
  ];
}

function unmatchedOverrides({ request, skills }: DiscoveredSource): string[] {
  return Object.keys(request.overrides ?? {}).filter((id) => !skills.some((skill) => skill.id === id));
}

/** A skill that upstream broke must not pass for one that it removed, so the working version stays. */
function refuseBroken({ broken }: DiscoveredSource, name: string, previous: LockedSource): void {
  for (const { path, finding } of broken) {
    const [id] = Object.entries(previous.skills).find(([, locked]) => locked.path === toLockPath(path)) ?? [];
    if (id === undefined) continue;
    const message = withDetails(`\`${id}\` is broken upstream, so \`${name}\` keeps its pin`, [finding.message]);
    const hint = `wait for a fix, or go on without it after \`skill-central remove ${name}/${id}\``;
    throw new SkillCentralError('BAD_SKILL', message, hint);
  }
}
