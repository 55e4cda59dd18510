// The base's app in a repository of its own, first with its own journeys and then with the change's.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { WaylayError } from '../base/errors.js';
import type { EngineContext } from '../engine/sandbox.js';
import { findConfig } from '../project/config.js';
import type { Config } from '../project/config-schema.js';
import { git } from '../project/git.js';
import { repositoryPath } from '../project/paths.js';
import { configIn } from '../verifier/config.js';
import { createScratchRepository, type ScratchRepository, sharePackages } from '../verifier/scratch-repository.js';
import { putFiles } from '../verifier/tree.js';
import { installBasePackages, needsOwnPackages } from './base-packages.js';
import { runOverlaid } from './overlay.js';
import { runOnOtherApp, type SuiteResults } from './suite-results.js';
import type { Trees } from './trees.js';

export interface BaseRequest {
  /** Those of the change. */
  readonly options: EngineContext;
  readonly trees: Trees;
  readonly change: SuiteResults;
  readonly scratch: string;
  /** The base's own verifier has no say. */
  readonly trusted: boolean;
  /** Lays the caller's choices over a config. */
  readonly choose: (config: Config) => Config;
}

export interface Base {
  /** With the base's own journeys. */
  readonly own: SuiteResults;
  /** With the change's. */
  readonly overlaid: SuiteResults;
  /** For running the change's journeys on it again. */
  readonly options: EngineContext;
  readonly ownConfig: Config;
  /** Why the base has the change's packages, though it needs others. */
  readonly installFailure?: string;
}

export async function runBase(request: BaseRequest): Promise<Base> {
  const { trees, change, scratch, trusted } = request;
  const { project, onProgress } = request.options;
  const copy = await createScratchRepository(project, join(scratch, 'base'), trees.base.commit);
  putFiles(copy.repository, trees.before, trees.differing);
  await dropBuilds(copy, change.startup.builds);
  const installs = needsOwnPackages(trees.before, trees.after, trees.differing);
  const installFailure = installs ? await installBasePackages(copy, scratch, request.options) : undefined;
  if (!installs) sharePackages(copy);

  const ownConfig = (await configOfBase(request)) ?? project.config;
  const { build, start, url, reset } = ownConfig;
  const overlaidConfig = { ...project.config, build, start, url, reset };
  const place = { dir: copy.dir, repository: copy.repository };
  const options = { ...request.options, project: { ...place, config: overlaidConfig } };
  const isSameSuite = trusted || trees.swap.paths.every((path) => /(^|\/)\.waylay\//.test(path));

  if (!isSameSuite) onProgress({ kind: 'phase', message: "Running the base's own journeys" });
  const own = isSameSuite ? undefined : await runOwn({ ...options, project: { ...place, config: ownConfig } }, request);
  onProgress({ kind: 'phase', message: "Running the change's journeys on the base" });
  trees.swap.apply(copy.repository);
  const overlaid = await runOverlaid(options, trees.swap, change);
  return { own: own ?? overlaid, overlaid, options, ownConfig, installFailure };
}

/** What git ignores is copied from the change, but a build of the change must never serve as the base's. */
async function dropBuilds({ dir }: ScratchRepository, packages: readonly string[]): Promise<void> {
  const outputs = packages.flatMap((folder) => ['dist', 'build', 'lib', 'out'].map((name) => join(folder, name)));
  for (const output of outputs) {
    const args = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory', '--', output];
    const ignored = (await git(dir, ...args).catch(() => '')).split('\0').filter(Boolean);
    for (const path of ignored) rmSync(join(dir, path), { recursive: true, force: true });
  }
}

/** Undefined if it has none that can be used. */
async function configOfBase({ options, trees, trusted, choose }: BaseRequest): Promise<Config | undefined> {
  const { project } = options;
  try {
    const hasConfig = !trusted && findConfig(join(trees.before.root, repositoryPath(project, '.')));
    return hasConfig ? choose(await configIn(project, trees.before)) : undefined;
  } catch (error) {
    if (error instanceof WaylayError) return undefined;
    throw error;
  }
}

async function runOwn(options: EngineContext, request: BaseRequest): Promise<SuiteResults> {
  const { trees, change } = request;
  const none = { ...change, results: [], startFailure: undefined, warnings: [] };
  const expected = change.results.map(({ journey }) => journey);
  const hasJourneys = [...trees.before.files].some((path) => trees.partOf(path) === 'suite');
  const ownFiles = expected.some(({ file }) => trees.before.files.has(repositoryPath(options.project, file)));
  if (!hasJourneys && !(ownFiles && trees.swap.suite.length === 0)) return none;
  const side = await runOnOtherApp({ ...options, suites: [] }, change, { expected, matters: () => false });
  // The change may bring the first journeys, or the first of their runner.
  return side.startFailure && !ownFiles && expected.length > 0 ? none : side;
}
