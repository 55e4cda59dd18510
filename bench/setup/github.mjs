// Fetches what checks waylay's use of GitHub: GitHub's description of its API, and a linter for workflows.
import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { attempt, findOnPath, SetupError } from './system.mjs';

const cache = 'node_modules/.cache/waylay-tests';

/** The package unpacks to over 400 MB, so only the one file is taken out of it. */
export function ensureOpenApi() {
  const name = 'api.github.com.json';
  if (existsSync(join(cache, name))) return;
  const cwd = join(cache, 'download');
  mkdirSync(cwd, { recursive: true });
  const fetched =
    attempt(['npm', 'pack', '--silent', '@octokit/openapi@24.0.0'], { cwd }) &&
    attempt(['tar', '-xzf', 'octokit-openapi-24.0.0.tgz', `package/generated/${name}`], { cwd });
  if (!fetched) throw new SetupError("Could not fetch GitHub's OpenAPI description. The cause is above.");
  renameSync(join(cwd, 'package/generated', name), join(cache, name));
  rmSync(cwd, { recursive: true });
}

/** Debian has no actionlint, so it comes from conda-forge. */
export function ensureActionlint() {
  const prefix = resolve(cache, 'actionlint');
  process.env.PATH += `${delimiter}${join(prefix, 'bin')}`;
  if (findOnPath('actionlint')) return;
  if (attempt(['micromamba', 'create', '--quiet', '--yes', '--prefix', prefix, '-c', 'conda-forge', 'actionlint']))
    return;
  const remedy = 'Install actionlint, or micromamba, which can fetch it.';
  if (process.env.CI || findOnPath('micromamba')) throw new SetupError(`Could not install actionlint. ${remedy}`);
  console.error(`setup: the test that lints workflows will be skipped. ${remedy}`);
  process.env.SKIP_ACTIONLINT = '1';
}
