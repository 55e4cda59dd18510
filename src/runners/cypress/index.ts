// The runner for Cypress: the command runner, with one `cypress run` for each spec file.
import { readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { WaylayError } from '../../base/errors.js';
import { readTextFile } from '../../base/files.js';
import type { Step } from '../../model/journey.js';
import { CommandSession, type JourneyCommand } from '../command/session.js';
import { argsOf } from '../hosted/runner.js';
import { findInstalled, type Installed } from '../installed.js';
import type { Runner } from '../runner.js';
import { quote, withoutFlags } from '../shell.js';
import { configFile, findSpecs, readSettings } from './settings.js';

const oldestMajor = 10;

/** A trial must not be recorded in the project's cloud account, nor wait for other machines. */
const overridden = {
  bare: /^--(?:parallel|no-exit)$/,
  valued: /^(?:--(?:key|ci-build-id|group|tag|auto-cancel-after-failures|spec|reporter|reporter-options)|-[ktsro])$/,
};

const outage =
  /No version of Cypress is installed|Cypress executable not found|Cypress failed to start|Cypress verification timed out|missing the dependency: Xvfb|Browser: .* was not found|Timed out waiting for the browser to connect/i;

function installedIn(dir: string): Installed {
  const installed = findInstalled(dir, 'cypress');
  if (!installed) {
    const remedy = "Install the project's packages first, or choose another suite with --runner.";
    throw new WaylayError('Cypress is not installed in this project.', remedy);
  }
  if (installed.major >= oldestMajor) return installed;
  throw new WaylayError(
    `Cypress ${installed.version} is not supported: waylay works with version ${oldestMajor} and later.`,
    'Install one of those, or use --command "npx cypress run".',
  );
}

/** A stack names a spec as its bundler does, as in `webpack:///./cypress/e2e/cart.cy.js:5:3`. */
function stepOf({ file }: JourneyCommand, message: string): Step {
  const frames = [...message.matchAll(/\/\.\/([^\n:]+):(\d+):\d+/g)];
  const [, , line] = frames.find(([, path = '']) => file.endsWith(path)) ?? [];
  return { title: 'a check', place: line ? { file, line: Number(line) } : undefined };
}

export const cypress: Runner = {
  name: 'cypress',
  forJourneys: true,
  journeysAreFiles: true,

  detect: (dir) =>
    readdirSync(dir).some((file) => configFile.test(file) && /\be2e\b/.test(readTextFile(join(dir, file)))),

  check: (dir) => `Cypress ${installedIn(dir).version}`,

  async open(context) {
    const { dir, call, scratch, emit } = context;
    const program = join(installedIn(call.cwd).dir, 'bin/cypress');
    const settings = await readSettings(context);
    const junit = join(scratch, 'report.xml');
    const given = withoutFlags(argsOf(context), overridden).filter((word, at) => at > 0 || word !== 'run');
    // `--record` may have `true` or `false` after it.
    const args = given.join(' ').replace(/(?:^| )--record(?:[= ](?:true|false))?(?= |$)/, '');
    const run = `CYPRESS_CRASH_REPORTS=0 ${quote(process.execPath)} ${quote(program)} run ${args}`;
    const report = `--reporter junit --reporter-options ${quote(`mochaFile=${junit}`)}`;
    return new CommandSession(context, {
      list() {
        // Its pages go through a proxy in Cypress's own program, which no probe runs in.
        emit({ kind: 'fixed-ports', what: 'Cypress' });
        return findSpecs(settings, call.cwd).map((path) => {
          const file = relative(dir, path);
          return { file, title: file, junit, command: `${run} ${report} --spec ${quote(path)}` };
        });
      },
      origins: settings.baseUrl ? [settings.baseUrl] : [],
      outage,
      stepOf,
    });
  },
};
