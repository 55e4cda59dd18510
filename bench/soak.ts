// Runs waylay on the traps again and again, while processes of the twin are ended at random and the CPU is loaded.
//
//   npm run soak [-- RUNS]
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import { readLedger } from '../src/ledger/ledger.js';
import { findTagged, signal } from '../src/twin/tagged-processes.js';
import { expectedVerdicts, reportedVerdicts } from '../test/support/expectations.js';
import { git } from '../test/support/git.js';
import { checkOut } from '../test/support/projects.js';
import { scratchFolder } from '../test/support/scratch.js';
import { readOutput, readReport, startWaylay } from '../test/support/waylay.js';

const runs = Number(process.argv[2] ?? 20);
const meanGapMs = 10_000;

let draws = 0;
const random = (): number => createHash('sha256').update(String(draws++)).digest().readUInt32BE() / 2 ** 32;

const project = checkOut('traps-state');
const temp = scratchFolder('temp');
const expected = expectedVerdicts(project);
const files = [...new Set(Object.keys(expected).map((place) => place.split(':')[0] as string))];
// It spins whenever the machine has under two jobs for each core, and ends with its standard input.
const spin = `process.stdin.resume().on('end', process.exit);
  (function spin() { os.loadavg()[0] > 2 * os.availableParallelism() ? setTimeout(spin, 1000) : setImmediate(spin); })()`;
const load = spawn(process.execPath, ['-e', spin]);
const totals = { right: 0, undecided: 0, ended: 0, untrusted: 0, faults: 0 };

for (let run = 0; run < runs; run++) {
  const file = files[run % files.length] as string;
  const args = ['run', file, '--base', 'main', '--no-cache', '--workers', String(1 + (run % 2))];
  const { child, finished } = startWaylay(project, args, { env: { TMPDIR: temp } });
  const twins = (): number[] => findTagged(`waylay-run-${child.pid}-`).map(({ pid }) => pid);
  while (!(await Promise.race([finished, pause(2 * meanGapMs * random())]))) {
    const found = twins();
    const victim = found[Math.floor(random() * found.length)];
    if (victim === undefined) continue;
    signal(victim, 'SIGKILL');
    totals.ended++;
  }

  const { status, output } = await finished;
  function fault(what: string): void {
    console.error(`Run ${run + 1}, on ${file}: ${what}`);
    totals.faults++;
  }
  if (twins().length > 0 || readdirSync(temp).some((name) => name.startsWith('waylay')))
    fault('something was left behind');
  if (git(project, 'status', '--porcelain', '--', ':!.waylay') !== '') fault("the project's files have changed");
  if (status === 3) {
    totals.untrusted++;
    console.log(`Run ${run + 1} could not be trusted:`, readReport(project).outcome);
  }
  if (status !== 0 && status !== 3) fault(`status ${status}\n${output}`);
  else {
    // Each of these throws on a damaged file.
    readLedger({ dir: project });
    JSON.parse(readOutput(project, 'mutation.json'));
    for (const { verdict } of readReport(project).files.flatMap(({ mutants }) => mutants))
      if (verdict.kind === 'inconclusive') console.log(`Run ${run + 1} left a mutant undecided:`, verdict.detail);
    for (const [place, kind] of Object.entries(reportedVerdicts(readReport(project)))) {
      if (kind === expected[place]) totals.right++;
      else if (kind === 'inconclusive' || kind === 'not-run') totals.undecided++;
      else fault(`${place} is ${kind}, and should be ${expected[place]}\n${readOutput(project, 'waylay.log')}`);
    }
  }
  console.log(`Run ${run + 1} of ${runs}:`, totals);
}

load.stdin.end();
process.exitCode = totals.faults > 0 ? 1 : 0;
