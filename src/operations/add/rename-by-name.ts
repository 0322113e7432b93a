import { discoverRemote } from '../../install/resolve/discover-source.ts';
import { matchRequest } from '../../install/resolve/match-request.ts';
import { noSuchSkill } from '../../install/resolve/not-found.ts';
import type { Transaction } from '../../install/transaction.ts';
import type { SourceRequest } from '../../project/config/request.ts';
import { lockedSkillsOf, toLockPath } from '../../project/lock/lock.ts';
import { remoteIdentity } from '../../project/remote-url.ts';

/** `--rename` takes any name of a skill, but the config keys its overrides by id. This replaces the names with ids. */
export async function renameByName(transaction: Transaction, request: SourceRequest): Promise<SourceRequest> {
  const { root } = transaction.project;
  const source = await discoverRemote((await transaction.remotes())(request.git), request);
  const locked = lockedSkillsOf(transaction.lock.ours).filter(
    ({ from }) => remoteIdentity(from.request.git, root) === remoteIdentity(request.git, root),
  );
  const overrides = Object.entries(request.overrides ?? {}).map(([name, override]) => {
    const { picked, named } = matchRequest(source, { skills: [name], exclude: [] });
    const skill = picked.find(({ path }) => named.has(path));
    if (!skill) throw noSuchSkill(source, name);
    return [locked.find((one) => one.locked.path === toLockPath(skill.path))?.id ?? skill.id, override] as const;
  });
  return { ...request, overrides: Object.fromEntries(overrides) };
}
