import { type ErrorCode, SkillCentralError, withDetails } from '../../support/error.ts';

/** Git failed, and the message is git's own. `explainFailure` turns it into an error for the user. */
export class GitFailure extends Error {}

const CAUSES: [pattern: RegExp, code: ErrorCode, what: string, hint: string][] = [
  [
    /unknown repository extensions found:\s+objectformat/,
    'GIT_TOO_OLD',
    'this git is too old to fetch',
    'install git 2.30 or later',
  ],
  [
    /No space left|quota exceeded|File too large|Read-only file system/i,
    'SYSTEM',
    'cannot store',
    'free some disk space, then run the command again',
  ],
  [
    /^timed out: no answer/,
    'UNREACHABLE',
    'gave up waiting for',
    'check the address and your network; to wait longer, set `SKILL_CENTRAL_GIT_TIMEOUT` to more seconds',
  ],
  [
    /Authentication failed|could not read (Username|Password)|Permission denied \(|Host key verification|error: 40[13]/i,
    'AUTH_FAILED',
    'authentication failed for',
    'check the address; for a private repository, make `git ls-remote` work for it without a prompt',
  ],
  [
    /not appear to be a git repository|repository .*not found|not exported|no such repository|error: 404|not valid: is this a git/i,
    'UNREACHABLE',
    'there is no git repository at',
    'check the address, and that you have access',
  ],
  [
    /unable to (access '\w+:\/\/|connect|look up)|resolve host|timed out|Connection (refused|reset|closed)|Could not read from remote|transport .* not allowed/i,
    'UNREACHABLE',
    'cannot reach',
    'check the address and your network; `install --offline` works from the cache',
  ],
  [
    /couldn't find remote ref HEAD/,
    'UNKNOWN_REF',
    'there is no default branch at',
    'push a commit to it, or pick a branch with `#<branch>`',
  ],
];

export function explainFailure(failure: GitFailure, remote: string): SkillCentralError {
  const otherwise = 'make `git clone` work for it in this folder, then run the command again';
  const [, code = 'GIT_FAILED', what = 'git failed on', hint = otherwise] = causeOf(failure) ?? [];
  const said = failure.message
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter(
      (line) =>
        line &&
        !/\d+% \(|objects: \d+|^Please make sure|^and the repository exists|filtering not recognized/.test(line),
    );
  return new SkillCentralError(code, withDetails(`${what} ${remote}`, said, 4), hint);
}

/** Whether git failed for no known cause. The cached repository may then be damaged, or the server may refuse such a request. */
export function isUnexplained(error: unknown): error is GitFailure {
  return error instanceof GitFailure && causeOf(error) === undefined;
}

export function gitIsMissing(): SkillCentralError {
  return new SkillCentralError(
    'GIT_MISSING',
    '`git` is not on the PATH',
    'install git; skill-central needs nothing else',
  );
}

function causeOf({ message }: GitFailure): (typeof CAUSES)[number] | undefined {
  return CAUSES.find(([pattern]) => pattern.test(message));
}
