// The exit status of a run.
import { ExitStatus } from '../base/errors.js';
import type { Report } from '../model/report.js';
import { countVerdicts } from '../model/tally.js';
import type { Gate } from '../project/config-schema.js';

/** Says which gate failed, if one did. */
export function exitStatusOf({ outcome, files }: Report, failOn: readonly Gate[]): number {
  if (outcome.kind === 'untrusted') return ExitStatus.untrusted;
  if (outcome.kind === 'interrupted') return ExitStatus.interrupted;
  const counts = countVerdicts(files);
  const failed = [...new Set(failOn)].filter((gate) => counts[gate] > 0);
  if (failed.length === 0) return ExitStatus.done;
  console.error(`waylay: failing, as asked, on ${failed.map((gate) => `${counts[gate]} ${gate}`).join(' and ')}.`);
  return ExitStatus.gateFailed;
}
