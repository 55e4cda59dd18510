// The last step of a run: put the verdicts in a report, write it, and add the kills to the ledger.
import { withHoles } from '../difference/holes.js';
import { compareWithLedger } from '../ledger/compare.js';
import { type Ledger, recordKills } from '../ledger/ledger.js';
import type { Plan } from '../model/mutant.js';
import type { Report } from '../model/report.js';
import { scoreOf } from '../model/tally.js';
import { writeReports } from '../report/write.js';
import { notRunCause } from '../session/outcome.js';
import { reportedFiles } from '../session/reported-files.js';
import type { RunSession } from '../verifier/run-session.js';
import type { RunResults } from './trials.js';

/** The caller fills in the time. */
export function reportOf(
  plan: Plan,
  { verdicts, journeys, runners, warnings, ending, affectedScreens: touched }: RunResults,
  ledger: Ledger,
): Report {
  const { base, skipped } = plan;
  const files = withHoles(reportedFiles(plan, verdicts, notRunCause(ending)));
  const outcome = ending ?? { kind: 'done', score: scoreOf(files) };
  const report: Report = { version: 1, outcome, base, runners, files, skipped, journeys, warnings: [], ms: 0 };
  return { ...report, touched, warnings: [...plan.warnings, ...warnings, ...compareWithLedger(ledger, report)] };
}

/** Gives the report as it may be shown. A ledger names journeys, so a trusted or redacted run adds to none. */
export async function deliver(session: RunSession, plan: Plan, report: Report): Promise<Report> {
  const { userProject, trustedVerifier, journeyRedactor } = session;
  const shown = journeyRedactor?.report(report, plan.warnings) ?? report;
  await writeReports(userProject, shown);
  if (!trustedVerifier && !journeyRedactor) await recordKills(userProject, report);
  return shown;
}
