// Gives the base its own packages, where the change has replaced or dropped some.
import { existsSync, lstatSync, mkdirSync, readdirSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { oneLine } from '../base/text.js';
import type { EngineContext } from '../engine/sandbox.js';
import { readManifest } from '../project/package-json.js';
import { isWithin } from '../project/paths.js';
import { redactorFor } from '../project/secrets.js';
import { findTooling } from '../project/tooling.js';
import { describeExit, Processes, within } from '../twin/processes.js';
import { processTagOf } from '../twin/run-folder.js';
import { isManifest } from '../verifier/manifest.js';
import { type ScratchRepository, sharePackages } from '../verifier/scratch-repository.js';
import { type Tree, textIn } from '../verifier/tree.js';

const lockfile = /^(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|yarn\.lock|bun\.lockb?)$/;
const packageKeys = ['dependencies', 'devDependencies', 'optionalDependencies', 'overrides', 'resolutions', 'pnpm'];
/** The journeys are the change's, and the browsers on this machine are those of its Playwright. */
const runnerPackages = ['@playwright/test', 'playwright', 'playwright-core'];
const installMs = 15 * 60_000;

/** Whether the change's packages cannot serve the base. One that it only adds does the base no harm. */
export function needsOwnPackages(base: Tree, change: Tree, differing: readonly string[]): boolean {
  return differing.some((path) => {
    if (path.endsWith('.patch')) return /(^|\/)patches\//.test(path);
    if (!isManifest(path) && !lockfile.test(basename(path))) return false;
    const now = new Set(pinsIn(change, path));
    const isOverridden = [...now].some(
      (pin) => /^(overrides|resolutions|pnpm) /.test(pin) && !pinsIn(base, path).includes(pin),
    );
    return isOverridden || pinsIn(base, path).some((pin) => !now.has(pin));
  });
}

function pinsIn(tree: Tree, path: string): string[] {
  if (isManifest(path)) {
    const manifest = readManifest(dirname(join(tree.root, path)));
    return packageKeys.flatMap((key) =>
      Object.entries(Reflect.get(manifest, key) ?? {}).map(
        (entry) => `${key.replace(/\w+Dependencies/, 'dependencies')} ${JSON.stringify(entry)}`,
      ),
    );
  }
  const text = textIn(tree, path);
  try {
    const packages: [string, { version?: string; resolved?: string; integrity?: string }][] = Object.entries(
      JSON.parse(text).packages,
    );
    return packages
      .filter(([place]) => place.includes('node_modules/'))
      .map(([place, { version, resolved, integrity }]) => `${place} ${version} ${integrity ?? resolved}`);
  } catch {
    return text.split(/,?\r?\n/);
  }
}

/** Resolves to why they could not be installed, in which case the base has the change's. */
export async function installBasePackages(
  base: ScratchRepository,
  scratch: string,
  { project, signal, log, onProgress }: EngineContext,
): Promise<string | undefined> {
  const { root, install } = findTooling(base);
  onProgress({ kind: 'phase', message: `Installing the base's own packages with \`${install}\`` });
  // Under `npx` or `npm run`, these lead into the user's own tree.
  const own = Object.entries(process.env).filter(
    ([name]) => !/^(npm_package_|npm_config_local_prefix|INIT_CWD|PROJECT_CWD)/.test(name),
  );
  const quiet = { npm_config_audit: 'false', npm_config_fund: 'false', npm_config_prefer_offline: 'true' };
  const processes = new Processes(
    `${processTagOf(scratch)}install/`,
    () => ({ ...quiet, ...Object.fromEntries(own) }),
    redactorFor(project),
  );
  const started = processes.start({ command: install, cwd: join(base.repository, root) });
  started.child.stdin?.end();
  signal.addEventListener('abort', () => started.stop());
  const exit = await within(installMs, started.exited);
  await started.stop();
  signal.throwIfAborted();
  log.debug({ command: install, output: started.tail(), ...exit }, 'command ended');

  if (exit?.code === 0) return lendMissing(base);
  for (const folder of base.original.packageFolders)
    rmSync(join(base.repository, folder), { recursive: true, force: true });
  sharePackages(base);
  return `\`${install}\` ${exit ? describeExit(exit) : 'did not end'}: ${oneLine(started.tail(), 300)}`;
}

/** The change's journeys may import packages that the base never had. */
function lendMissing({ original, repository }: ScratchRepository): undefined {
  for (const folder of original.packageFolders.filter((one) => existsSync(dirname(join(repository, one))))) {
    for (const name of packagesIn(join(original.repository, folder))) {
      const [from, to] = [join(original.repository, folder, name), join(repository, folder, name)];
      if (runnerPackages.includes(name)) rmSync(to, { recursive: true, force: true });
      if (!existsSync(from) || lstatSync(to, { throwIfNoEntry: false })) continue;
      const real = realpathSync(from);
      // A workspace package is the app, and must be the base's.
      const isOwn = isWithin(original.repository, real) && !real.includes('/node_modules/');
      mkdirSync(dirname(to), { recursive: true });
      symlinkSync(isOwn ? join(repository, relative(original.repository, real)) : real, to);
    }
  }
}

function packagesIn(folder: string): string[] {
  return readdirSync(folder).flatMap((name) => {
    if (name.startsWith('@') || name === '.bin') return readdirSync(join(folder, name)).map((one) => `${name}/${one}`);
    return name.startsWith('.') ? [] : name;
  });
}
