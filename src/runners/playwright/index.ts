// The runner for Playwright Test.

import { WaylayError } from '../../base/errors.js';
import { StartFailure } from '../../twin/server.js';
import { wasEndedFromOutside } from '../infrastructure.js';
import type { Runner, RunnerContext } from '../runner.js';
import { withoutFlags } from '../shell.js';
import { findConfig, findInstallation, type Installation, newestTestedMinor } from './installation.js';
import { type MainProcess, startMainProcess } from './main-process.js';
import { PlaywrightSession } from './session.js';

/** How a run is shown, traced or cut short is for waylay to say. */
const notForTrials = {
  bare: /^(?:--(?:ui|headed|debug|quiet|update-snapshots|only-changed|last-failed)|-[xu])$/,
  valued: /^--(?:trace|output|shard|max-failures|global-timeout|repeat-each|ui-\w+)$/,
};

export const playwright: Runner = {
  name: 'playwright',
  forJourneys: true,
  keepsTraces: true,
  namesHelperLines: true,
  tagArgs: (tags) => ['--grep', `@(${tags.map((tag) => tag.replace(/\W/g, '\\$&')).join('|')})(\\s|$)`],

  detect: (dir) => findConfig(dir) !== undefined,

  check(dir, { args }) {
    const { version } = findInstallation(dir, args);
    const untested = Number(version.split('.')[1]) > newestTestedMinor;
    return `Playwright ${version}${untested ? `, which is newer than the newest tested (1.${newestTestedMinor})` : ''}`;
  },

  async open(context) {
    const { call, suite } = context;
    const args = [...withoutFlags(call.args.slice(1), notForTrials), ...suite.args];
    const installation = { ...findInstallation(call.cwd, args), nodeFlags: call.nodeFlags };
    return new PlaywrightSession(context, installation, await describeConfig(context, installation));
  },
};

async function describeConfig(context: RunnerContext, installation: Installation, tries = 3): Promise<MainProcess> {
  try {
    const main = await startMainProcess(context, installation);
    await main.abandon();
    return main;
  } catch (error) {
    if (!(error instanceof StartFailure)) throw error;
    if (tries > 1 && wasEndedFromOutside(error.message)) return describeConfig(context, installation, tries - 1);
    throw new WaylayError(error.message, 'Make `npx playwright test --list` work first.');
  }
}
