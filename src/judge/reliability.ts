// Some faults are of the run as a whole, and make even its other verdicts doubtful.
import { ExitStatus, WaylayError } from '../base/errors.js';
import type { Inconclusive, Verdict } from '../model/verdict.js';
import { controlsFail } from './judge.js';
import { didNotRun } from './mutant-attempts.js';

const nameAReset =
  'If the journeys leave state outside the twin, such as rows in a database, name a "reset" command in waylay.config.';

/** Given the verdicts of the mutants that journeys reach, throws if the run is unreliable. Reports call that `untrusted`. */
export function assertReliable(verdicts: readonly Verdict[]): void {
  const doubts = verdicts.filter((verdict): verdict is Inconclusive => verdict.kind === 'inconclusive');
  const missing = doubts.find(({ detail }) => detail.startsWith(didNotRun));
  if (missing)
    throw new WaylayError(missing.detail, 'Check that its title is the same on every run.', ExitStatus.untrusted);
  const hopeless = doubts.filter(({ cause, detail }) => cause === 'infrastructure' || detail.startsWith(controlsFail));
  if (hopeless[0] && hopeless.length === verdicts.length) {
    throw new WaylayError(`No trial could be judged. ${hopeless[0].detail}`, nameAReset, ExitStatus.untrusted);
  }
}
