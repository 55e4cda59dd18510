// The project's own `playwright test`, which loads the config and the journeys and runs the global set-up.
import { writeFileSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { describeExit, type Started, within } from '../../twin/processes.js';
import { StartFailure } from '../../twin/server.js';
import type { RunnerContext } from '../runner.js';
import type { Installation } from './installation.js';
import type { ConfigFacts, LeadMessage, ProjectFacts, TestError, TestFacts, WorkerRecipe } from './protocol.cjs';

export interface Listing {
  readonly projects: readonly ProjectFacts[];
  readonly tests: readonly TestFacts[];
  /** Absent when every test is skipped, so that Playwright started no worker. */
  readonly recipe?: WorkerRecipe;
}

export interface Lead extends Listing {
  /** Runs the global teardown. */
  stop(): Promise<void>;
}

const teardownMs = 60_000;
const ofPlaywright = /^(?:PW_|PWTEST_|PLAYWRIGHT_TEST)/;

export function sibling(name: string): string {
  return fileURLToPath(new URL(name, import.meta.url));
}

export function errorText({ message, value }: TestError): string {
  return stripVTControlCharacters(message ?? value ?? 'Unknown error');
}

/** Lies beside the project's config, so that every relative path in it means what it did. */
export function writeConfig({ config, configDir }: Installation): string {
  const path = join(configDir, `.waylay.playwright.config${config ? extname(config) : '.js'}`);
  const own = config ? `import * as own from ${JSON.stringify(`./${basename(config)}`)};` : 'const own = {};';
  const adapt = `createRequire(${JSON.stringify(path)})(${JSON.stringify(sibling('in-config.cjs'))}).adapt`;
  writeFileSync(
    path,
    `import { createRequire } from 'node:module';\n${own}\nexport default ${adapt}(own.default ?? own);\n`,
  );
  return path;
}

function launch(context: RunnerContext, installation: Installation): Started {
  const recording = context.recordTo ? ['--trace=on', `--output=${context.recordTo}`] : ['--trace=off'];
  const args = [
    ...installation.args,
    ...[`--config=${writeConfig(installation)}`, `--reporter=${sibling('in-lead.cjs')}`],
    ...recording,
    ...(context.headed ? ['--headed'] : []),
  ];
  return context.processes.start({
    command: [process.execPath, installation.cli, 'test', ...args],
    cwd: context.dir,
    env: {
      ...installation.env,
      // Compiled journeys are cached by path, and no other run will have these paths.
      PWTEST_CACHE_DIR: join(context.scratch, 'compiled'),
      ...(context.recordTo ? { WAYLAY_RECORD: '1' } : { PLAYWRIGHT_NO_COPY_PROMPT: '1' }),
      WAYLAY_LEAD: '1',
    },
    ipc: true,
  });
}

/** A lead that has loaded the config, and waits for the servers. */
export interface WaitingLead {
  readonly config: ConfigFacts;
  /** Runs the global set-up, and loads the journeys. */
  proceed(): Promise<Lead>;
  abandon(): Promise<void>;
}

export async function startLead(context: RunnerContext, installation: Installation): Promise<WaitingLead> {
  const lead = launch(context, installation);
  const told = new Promise<LeadMessage>((resolve) => lead.child.once('message', resolve));
  const first = await Promise.race([told, lead.exited]);
  if ('config' in first) {
    const added = Object.entries(first.config.env).filter(
      ([name, value]) => lead.env[name] !== value && !ofPlaywright.test(name),
    );
    const config = { ...first.config, env: Object.fromEntries(added) };
    return { config, proceed: () => proceed(lead), abandon: () => lead.stop() };
  }
  await lead.stop();
  const ending = 'code' in first ? describeExit(first) : 'failed';
  throw new StartFailure(
    `Playwright ${ending} while loading its config`,
    lead.tail().replaceAll(`${dirname(installation.configDir)}/`, ''),
  );
}

async function proceed(lead: Started): Promise<Lead> {
  lead.child.stdin?.on('error', () => {}).write('\n');
  const errors: string[] = [];
  let listing: Listing = { projects: [], tests: [] };
  const held = new Promise<undefined>((resolve) => {
    lead.child.on('message', (message: LeadMessage) => {
      if (message.kind === 'error') errors.push(errorText(message.error));
      if (message.kind === 'suite') listing = message;
      if (message.kind !== 'recipe') return;
      listing = { ...listing, recipe: message.recipe };
      resolve(undefined);
    });
  });
  const exit = await Promise.race([held, lead.exited]);
  if (exit && (exit.code !== 0 || listing.tests.length === 0)) {
    await lead.stop();
    throw new StartFailure(
      `Playwright ${describeExit(exit)} before its first journey`,
      errors.join('\n') || lead.tail(),
    );
  }
  return {
    ...listing,
    async stop() {
      lead.child.send('stop', () => {});
      await within(teardownMs, lead.exited);
      await lead.stop();
    },
  };
}
