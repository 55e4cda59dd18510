// Starts `playwright test` on a config that wraps the project's.
import { writeFileSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Started } from '../../twin/processes.js';
import type { RunnerContext } from '../runner.js';
import type { Installation } from './installation.js';

export function sibling(name: string): string {
  return fileURLToPath(new URL(name, import.meta.url));
}

/** Writes a config that wraps the project's. It lies beside that one, so that relative paths keep their meaning. */
export function writeConfig({ config, configDir }: Installation): string {
  const path = join(configDir, `.waylay.playwright.config${config ? extname(config) : '.js'}`);
  const own = config ? `import * as own from ${JSON.stringify(`./${basename(config)}`)};` : 'const own = {};';
  const adapt = `createRequire(${JSON.stringify(path)})(${JSON.stringify(sibling('in-config.cjs'))}).adapt`;
  const call = `${adapt}(own.default ?? own, ${JSON.stringify(configDir)})`;
  writeFileSync(path, `import { createRequire } from 'node:module';\n${own}\nexport default ${call};\n`);
  return path;
}

export function launch(context: RunnerContext, installation: Installation): Started {
  const args = [
    ...installation.args,
    // An empty `--reporter` leaves the choice to the wrapping config.
    ...[`--config=${writeConfig(installation)}`, '--reporter=', '--global-timeout=0'],
    ...(context.tracesTo ? ['--trace=on', `--output=${context.tracesTo}`] : ['--trace=off']),
    ...(context.headed ? ['--headed'] : []),
  ];
  return context.processes.start({
    command: [
      process.execPath,
      ...(installation.nodeFlags ?? []),
      '--require',
      sibling('main-effects.cjs'),
      installation.cli,
      'test',
      ...args,
    ],
    cwd: context.dir,
    env: {
      // Compiled journeys are cached by path, and no other run will have these paths.
      PWTEST_CACHE_DIR: join(context.scratch, 'compiled'),
      // From Node 22 on, this spares each new process the compiling of Playwright itself.
      NODE_COMPILE_CACHE: join(context.scratch, 'compiled-by-node'),
      ...(context.tracesTo ? { WAYLAY_TRACE: '1' } : { PLAYWRIGHT_NO_COPY_PROMPT: '1' }),
      WAYLAY_MAIN: '1',
    },
    ipc: true,
  });
}
