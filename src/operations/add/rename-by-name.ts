import { noSuchSkill } from '../../install/resolve/not-offered.ts';
import { select } from '../../install/resolve/select.ts';
import type { Transaction } from '../../install/transaction.ts';
import type { SourceRequest } from '../../project/config/request.ts';
import { lockedSkillsOf, toLockPath } from '../../project/lock/lock.ts';
import { remoteIdentity } from '../../project/remote-url.ts';
import { surveyRemote } from './offer.ts';

/** The request with its overrides under ids, as the config needs them, whatever their skills were called. */
export async function renameByName(transaction: Transaction, request: SourceRequest): Promise<SourceRequest> {
  const { root } = transaction.project;
  const survey = await surveyRemote(transaction, request);
  const locked = lockedSkillsOf(transaction.lock.ours).filter(
    ({ from }) => remoteIdentity(from.request.git, root) === remoteIdentity(request.git, root),
  );
  const overrides = Object.entries(request.overrides ?? {}).map(([name, override]) => {
    const { picked, named } = select(survey, { ...request, skills: [name], exclude: undefined });
    const find = picked.find(({ path }) => named.has(path));
    if (!find) throw noSuchSkill(survey, name, request);
    return [locked.find((one) => one.locked.path === toLockPath(find.path))?.id ?? find.id, override] as const;
  });
  return { ...request, overrides: Object.fromEntries(overrides) };
}
