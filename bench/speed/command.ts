// The worst case: a command is one journey, each kill is quick, and brute force takes each failure on trust.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { bruteForce } from '../../test/support/brute-force.js';
import { makeProject } from '../../test/support/projects.js';
import { subjectOf } from './subject.js';
import { printAgreement, printRatio, timedRun } from './timing.js';

const command = 'node test/cli.test.js';
const names = ['first', 'second', 'third', 'fourth'];
const tool = `const sums = {};
${names.map((name) => `sums.${name} = (a, b) => a + b;`).join('\n')}
console.log(sums[process.argv[2]](2, 3));
`;
/** Each of its many calls starts Node, as the suite of a command-line tool does. */
const suite = `import assert from 'node:assert';
import { execFileSync } from 'node:child_process';
const names = Array.from({ length: 12 }, () => ${JSON.stringify(names)}).flat();
const answers = names.map((name) => String(execFileSync(process.execPath, ['cli.js', name])));
assert(answers.every((answer) => answer === '5\\n'));
`;

export async function withCommand(): Promise<void> {
  const base = { 'cli.js': tool.replace(/^sums\..*\n/gm, ''), 'test/cli.test.js': suite };
  const subject = subjectOf(undefined, { base: 'main' }, () => makeProject({ 'cli.js': tool }, base));
  const runs = [];
  // Each run adds to the command's passes. The edit keeps the next from reusing the verdicts.
  for (const name of ['first run', 'second run', 'third run', 'fourth run']) {
    appendFileSync(join(subject.dir, 'README.md'), name);
    runs.push(await timedRun(name, subject, '--command', command));
  }
  const times: number[] = [];
  const wrong = await bruteForce(subject.dir, command, { onMutant: (ms) => times.push(ms) });
  printAgreement(
    'waylay and brute force',
    times.length,
    wrong.map(({ place }) => place),
  );
  const seconds = times.reduce((sum, ms) => sum + ms, 0) / 1000;
  for (const run of runs)
    printRatio(run, { name: `brute force (${seconds.toFixed(1)} s)`, seconds }, '2.5 or less, in the end');
}
