// The runner for Playwright Test.

import { WaylayError } from '../../errors.js';
import { readManifest } from '../../twin/scripts.js';
import { StartFailure } from '../../twin/server.js';
import { wasEndedFromOutside } from '../infrastructure.js';
import type { Runner, RunnerContext } from '../runner.js';
import { findConfig, findInstallation, type Installation, newestTestedMinor } from './installation.js';
import { startLead } from './lead.js';
import type { ConfigFacts } from './protocol.cjs';
import { environmentOf } from './script.js';
import { PlaywrightSession } from './session.js';

export const playwright: Runner = {
  name: 'playwright',

  detect: (dir) =>
    findConfig(dir) !== undefined ||
    Object.values(readManifest(dir).scripts ?? {}).some((script) => /\bplaywright test\b/.test(script)),

  check(dir, { args }) {
    const { version, scripted } = findInstallation(dir, args);
    const untested = Number(version.split('.')[1]) > newestTestedMinor;
    const given = scripted?.args.length
      ? `, with \`${scripted.args.join(' ')}\` from the "${scripted.name}" script`
      : '';
    return `Playwright ${version}${given}${untested ? `, which is newer than the newest tested (1.${newestTestedMinor})` : ''}`;
  },

  async open(context) {
    const found = findInstallation(context.dir, context.suite.args);
    const installation = { ...found, env: await environmentOf(found.scripted, context) };
    return new PlaywrightSession(context, installation, await describeConfig(context, installation));
  },
};

async function describeConfig(context: RunnerContext, installation: Installation, tries = 3): Promise<ConfigFacts> {
  try {
    const lead = await startLead(context, installation);
    await lead.abandon();
    return lead.config;
  } catch (error) {
    if (!(error instanceof StartFailure)) throw error;
    if (tries > 1 && wasEndedFromOutside(error.message)) return describeConfig(context, installation, tries - 1);
    throw new WaylayError(error.message, 'Make `npx playwright test --list` work first.');
  }
}
