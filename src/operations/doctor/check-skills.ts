import { acceptCommand } from '../../install/judge-findings.ts';
import { acceptances } from '../../install/native/acceptances.ts';
import { UNASKED_CODES } from '../../skill/scan/scan-unasked.ts';
import type { Finding } from '../../support/finding.ts';
import { auditSkill } from '../author/audit-skill.ts';
import type { CheckInput } from './check.ts';

/** Faults that only a skill's author can fix. In an installed skill they are notes, not warnings. */
const FOR_THE_AUTHOR = new Set(['SPEC', 'BROKEN_LINK', 'UNKNOWN_KEY', 'UNFILLED_PLACEHOLDER', 'NOT_UTF8']);

export async function checkSkills({ catalog }: CheckInput): Promise<Finding[]> {
  const findings = [...catalog.findings];
  const acceptedIn = acceptances();
  for (const entry of [...catalog.copies.values()].flat()) {
    const audit = await auditSkill(catalog, entry);
    if (!entry.install) {
      findings.push(...audit.map(inOwnSkill));
      continue;
    }
    const accepted = acceptedIn(entry);
    for (const finding of audit.filter(({ code }) => !accepted.includes(code))) {
      const acceptable = finding.severity === 'warning' || finding.code === 'HIDDEN_UNICODE';
      const hint = acceptable
        ? `${finding.hint}; if it is fine, run \`${acceptCommand(entry.id, entry.install.owner)}\``
        : finding.hint;
      findings.push(
        FOR_THE_AUTHOR.has(finding.code)
          ? { ...finding, severity: 'info', hint: 'tell its author, or mend it with `patch`' }
          : { ...finding, hint },
      );
    }
  }
  return findings;
}

/** Acceptances are kept in the lock, which has no authored skills. A warning that nobody could accept becomes a note. */
function inOwnSkill(finding: Finding): Finding {
  return UNASKED_CODES.has(finding.code) ? { ...finding, severity: 'info' } : finding;
}
