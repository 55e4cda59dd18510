// `waylay audit`: how much a green run of the suite means.
import { Command, Option } from 'commander';
import { type Audit, findingKinds } from '../../audit/audit.js';
import { renderAudit } from '../../audit/output/terminal.js';
import { ExitStatus } from '../../base/errors.js';
import { type AuditOptions, audit } from '../../jobs/audit.js';
import { type Gate, gates } from '../../project/config-schema.js';
import { terminalStyleOf } from '../../report/terminal-mutant.js';
import { exitStatusOf } from '../gates.js';
import { listOf, milliseconds, wholeNumber, withScope, withTrials } from '../options.js';
import { withProgress } from '../progress.js';

const auditGates = [...findingKinds, 'unnoticed', ...gates] as const;
type AuditGate = (typeof auditGates)[number];
type Flags = AuditOptions & { readonly failOn?: AuditGate[]; readonly budget?: number; readonly tag?: string[] };

export const command = withTrials(withScope(new Command('audit')))
  .description('break the app and the journeys, and show how much a green run means (default: --all)')
  .option('--tag <tags>', 'take only the journeys with one of these tags', tagList)
  .option('--sample <n>', 'take a seeded sample of this many mutants, and as many suite mutants', wholeNumber(1, 1e6))
  .option('--budget <time>', 'stop after this long, such as 20m, and score the sample that was tried', milliseconds)
  .addOption(
    new Option('--queue <url>', "have `waylay worker` try the app's mutants, through this Redis server").conflicts(
      'budget',
    ),
  )
  .option('--fail-on <findings>', `exit 1 on any of: ${auditGates.join(', ')}`, listOf(auditGates))
  .action(async (paths: string[], { failOn = [], budget, tag, ...flags }: Flags) => {
    const audited = await withProgress((hooks) => audit({ ...flags, ...hooks, paths, tags: tag, budgetMs: budget }));
    console.log(renderAudit(audited, terminalStyleOf(process.stdout)));
    const status = exitStatusOf(
      audited.report,
      failOn.filter((gate): gate is Gate => gates.includes(gate as Gate)),
    );
    process.exitCode = status > ExitStatus.gateFailed ? status : Math.max(status, findingStatus(audited.audit, failOn));
  });

function tagList(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(',').map((tag) => tag.trim())];
}

function findingStatus({ journeys, suiteMutants }: Audit, failOn: readonly AuditGate[]): number {
  const found = [
    ...journeys.flatMap(({ findings }) => findings.map(({ kind }) => kind)),
    ...suiteMutants.flatMap(({ verdict }) => (verdict === 'unnoticed' ? verdict : [])),
  ];
  const failed = [...new Set(failOn)].flatMap((gate) => {
    const total = found.filter((kind) => kind === gate).length;
    return total > 0 ? `${total} ${gate}` : [];
  });
  if (failed.length === 0) return ExitStatus.done;
  console.error(`waylay: failing, as asked, on ${failed.join(' and ')}.`);
  return ExitStatus.gateFailed;
}
