import picomatch from 'picomatch/posix';
import type { Config } from '../project/config/config.ts';
import { shown } from '../project/project.ts';
import { parseRemote, remoteIdentity } from '../project/remote-url.ts';
import { SkillCentralError } from '../support/error.ts';
import { listOf } from '../support/text/wording.ts';

export function enforcePolicy(policies: Config['policies'], git: string, base: string): void {
  const identity = remoteIdentity(git, base);
  const addresses = parseRemote(git).isPath ? [identity, git] : [identity];
  for (const { value: allow, owner } of policies) {
    if (allow.some((pattern) => addresses.some((address) => allows(pattern, address)))) continue;
    const hint = allow.length > 0 ? `it allows ${listOf(allow)}` : 'it allows no source at all';
    throw new SkillCentralError('POLICY', `\`policy.allow\` does not allow ${identity}`, hint, {
      file: shown(owner, owner.configFile),
    });
  }
}

/** A pattern covers what lies below it too, so `gitlab.com/acme/*` takes in subgroups. */
function allows(typed: string, identity: string): boolean {
  const pattern = typed.replace(/^\w+:\/\//, '').replace(/(\.git)?\/?$/, '');
  return (
    pattern === identity ||
    (pattern !== '' && picomatch([pattern, `${pattern}/**`], { dot: true, nocase: true, nonegate: true })(identity))
  );
}
