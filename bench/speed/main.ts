// `npm run bench`: each row times waylay against something else in one run, and compares their verdicts.

import { Command, Option } from 'commander';
import { auditOfShop } from './audit.js';
import { againstBruteForce } from './brute-force.js';
import { withCommand } from './command.js';
import { fixtures } from './fixtures.js';
import { growth } from './growth.js';
import { againstPlainRun } from './plain-run.js';
import { reruns } from './rerun.js';
import { againstCommandRunner, againstVitestRunner } from './stryker.js';
import { trafficMemory } from './traffic.js';

const program = new Command('npm run bench --').showHelpAfterError();
const whole = (text: string): number =>
  /^[1-9]\d*$/.test(text) ? Number(text) : program.error(`"${text}" is not a whole number above 0.`);
const install = ['--stryker <dir>', 'a folder to install StrykerJS in, and to find it in next time'] as const;

function row(name: string, description: string, project: string): Command {
  return program
    .command(name)
    .description(description)
    .argument(project, 'a project with its packages installed and its change checked out; it is copied first')
    .option('--base <ref>', 'what the change is against', 'main')
    .option('--only <paths...>', 'narrow the change to these');
}

const suite = ['--suite <cmd>', 'runs the whole suite from cold', 'npx playwright test --max-failures 1'] as const;
const independent = ['--independent', 'also time a run with `independentJourneys`'] as const;

row('brute-force', 'a run with no cache, against each mutant from cold (default: the shop)', '[project]')
  .option(...suite)
  .addOption(new Option('--fixture <name>', 'in place of a project').choices(Object.keys(fixtures)).default('shop'))
  .option('--judge <script>', 'called with PROJECT REPORT SUITE; its last line is JSON with `seconds` and `wrong`')
  .option(...independent)
  .action(againstBruteForce);
row('stryker', "a run with no cache, against StrykerJS's command runner (default: the shop)", '[project]')
  .option(...suite)
  .option(...install)
  .action(againstCommandRunner);
row('plain', 'the mapping run, a run from that map and a rerun, against one plain run of the suite', '[project]')
  .option(...suite)
  .option('--journeys <n>', 'the size of the browser suite that is generated when no project is named', whole, 150)
  .option('--suite-workers <n>', "Playwright's workers in that suite", whole, 1)
  .option(...independent)
  .action(againstPlainRun);
row('vitest', "runs without and with the base's map, against StrykerJS's Vitest runner", '<project>')
  .option(...install)
  .action(againstVitestRunner);
program.command('rerun').description('the shop again: unchanged, with one more assertion, and a replay').action(reruns);
program.command('audit').description('an audit of the shop, against one plain run').action(auditOfShop);
program.command('command').description('four quick kills by `--command`, against brute force').action(withCommand);
program
  .command('list')
  .description('`list` in a 5,000-file project, against a 500-file one')
  .action(async () => void (await import('./list.js')));
program
  .command('endings')
  .description("how long a twin's processes outlive Ctrl-C and SIGKILL")
  .action(async () => void (await import('../endings.js')));
program
  .command('growth')
  .description("waylay's own CPU time and memory, with ten times the mutants or the journeys")
  .option('--mutants <n>', 'in the smaller case', whole, 400)
  .option('--journeys <n>', 'in the smaller case', whole, 300)
  .option('--every <n>', 'of this many mutants, one is killed and one survives', whole, 400)
  .action(growth);
program
  .command('traffic')
  .description('peak memory and time of reading an access log in which no address comes twice')
  .option('--lines <n>', 'its length', whole, 10_000_000)
  .action(trafficMemory);

await program.parseAsync().catch((error) => {
  console.error(`bench: ${error.message}`);
  process.exitCode = 2;
});
