// Installs whatever a job lacks, builds waylay, and then runs the job's command:
//
//   node bench/setup/main.mjs JOB COMMAND…
//
// This folder is plain JavaScript with no dependencies, because it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { ensureChromium } from './browser.mjs';
import { ensureActionlint, ensureOpenApi } from './github.mjs';
import { ensurePackages } from './packages.mjs';
import { ensurePostgres } from './postgres.mjs';
import { attempt, ensureProgram, SetupError } from './system.mjs';

function browser() {
  process.env.CHROMIUM_PATH = ensureChromium();
}

/** What each job needs besides git, the packages and the build. @type {Record<string, (() => void)[]>} */
const needs = {
  quick: [ensureOpenApi],
  demo: [browser],
  bench: [browser, ensurePostgres],
  test: [
    browser,
    ensureOpenApi,
    ensureActionlint,
    ...[
      'oldest-playwright',
      'oldest-runners',
      'newest-runners',
      'other-runners',
      'webdriverio',
      'frameworks',
      'store-drivers',
    ].map((name) => () => ensurePackages(`test/support/${name}`)),
    () => ensureProgram('chromedriver', 'chromium-driver'),
    ensurePostgres,
    () => ensureProgram('python3'),
    () => ensureProgram('sqlite3'),
    () => ensureProgram('redis-server'),
  ],
};

const [job = '', program, ...args] = process.argv.slice(2);
process.chdir(fileURLToPath(new URL('../..', import.meta.url)));

try {
  const steps = needs[job];
  if (!steps || !program) throw new SetupError(`Usage: main.mjs ${Object.keys(needs).join('|')} COMMAND…`);
  ensureProgram('git');
  ensurePackages('.');
  if (!attempt(['npm', 'run', '--silent', 'build'])) throw new SetupError('The build failed. Its errors are above.');
  for (const step of steps) step();
  // Ctrl-C reaches the command too. Outlive it, so that the prompt returns once it has cleaned up.
  process.on('SIGINT', () => {});
  const { status, error } = spawnSync(program, args, { stdio: 'inherit' });
  if (error) throw new SetupError(`Could not start ${program}: ${error.message}`);
  process.exitCode = status ?? 1;
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  console.error(`setup: ${error.message}`);
  process.exitCode = 1;
}
