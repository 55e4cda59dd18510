// `waylay evidence`: the pull request's evidence section.
import { Command } from 'commander';
import { ExitStatus } from '../../base/errors.js';
import { evidenceGates } from '../../evidence/readiness.js';
import { renderEvidenceBrief } from '../../evidence/terminal.js';
import { reportToActions } from '../../github/actions.js';
import { type EvidenceOptions, evidence } from '../../jobs/evidence.js';
import { renderReport } from '../../report/terminal.js';
import { terminalStyleOf } from '../../report/terminal-mutant.js';
import { withBase, withGates, withMutants, withTrials, withVerifier } from '../options.js';
import { withProgress } from '../progress.js';

const statuses = { ready: ExitStatus.done, 'not-ready': ExitStatus.gateFailed, untrusted: ExitStatus.untrusted };

const claims = withBase(new Command('evidence'))
  .description('show that a journey fails on the base and passes on the change, and that nothing else newly fails')
  .option('--change <sentence>', 'what the change does (default: the subject of its last commit)')
  .option('--refactor', 'declare that no behaviour changes')
  .option('--users <text>', 'the impact: how many users a day')
  .option('--cost <text>', 'the impact: what it costs them, or you')
  .option('--method <text>', 'the impact: how those figures were found');

export const command = withGates(withVerifier(withTrials(withMutants(claims))), evidenceGates).action(
  async ({ budget, ...flags }: EvidenceOptions & { readonly budget?: number }) => {
    const found = await withProgress((hooks) => evidence({ ...flags, ...hooks, budgetMs: budget }));
    const style = terminalStyleOf(process.stdout);
    console.log(`${renderReport(found.report, style)}\n\n${renderEvidenceBrief(found.evidence, style)}`);
    reportToActions(found.project, found.report, found.markdown);
    process.exitCode = statuses[found.evidence.outcome];
  },
);
