// Runs the tests in two lanes side by side: those that start a browser, and the rest. Arguments go to Vitest.
import { spawn } from 'node:child_process';
import { once } from 'node:events';

const given = process.argv.slice(2);
const lanes = [['--project=browser'], ['--project=quick', '--project=e2e']];

// With a filter, one run is enough, and it is an error for that run to find no test.
const runs = (given.length > 0 ? [given] : lanes).map((args) =>
  once(
    spawn('vitest', ['run', ...args], {
      stdio: ['ignore', 'inherit', 'inherit'],
      env: { ...process.env, NO_COLOR: '1' },
    }),
    'exit',
  ),
);
process.exitCode = (await Promise.all(runs)).every(([status]) => status === 0) ? 0 : 1;
