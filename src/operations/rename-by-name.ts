import { noSuchSkill } from '../install/not-offered.ts';
import { select } from '../install/select.ts';
import type { Workspace } from '../install/workspace.ts';
import { placementsOf, toLockPath } from '../project/lock.ts';
import { remoteIdentity } from '../project/remote-url.ts';
import type { SourceRequest } from '../project/request.ts';
import { surveyRemote } from './offer.ts';

/** The request with its overrides under ids, as the config needs them, whatever their skills were called. */
export async function renameByName(workspace: Workspace, request: SourceRequest): Promise<SourceRequest> {
  const { root } = workspace.project;
  const survey = await surveyRemote(workspace, request);
  const locked = placementsOf(workspace.lock.ours).filter(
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
