import { type Project, shown, userScope } from '../project.ts';
import { type ConfigFile, readConfigFile } from './config-file.ts';

/** One config's `policy.allow`. A source must pass every policy. */
export interface Policy {
  allow: readonly string[];
  file: string;
}

/** The user's list and the project's both apply. */
export function policiesOf(project: Project, config: ConfigFile): Policy[] {
  const user = userScope(project.context);
  const scopes: [Project, ConfigFile][] = project.global
    ? [[project, config]]
    : [
        [user, readConfigFile(user)],
        [project, config],
      ];
  return scopes.flatMap(([scope, { policy }]) =>
    policy.allow ? { allow: policy.allow, file: shown(scope, scope.configFile) } : [],
  );
}
