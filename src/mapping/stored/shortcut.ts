// What a run can take from the stored map, in place of mapping the whole suite again.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createClassifier } from '../../project/classify.js';
import type { SuiteConfig } from '../../project/config-schema.js';
import { projectPath } from '../../project/paths.js';
import type { Project } from '../../project/project.js';
import type { SourceTree } from '../../twin/source-tree.js';
import { hashFiles, hashSetting } from '../fingerprint.js';
import type { KnownMap } from '../map.js';
import { type Present, standingOf } from './staleness.js';
import { readStoredMap, type StoredMap } from './stored-map.js';

export function inputsOf(
  project: Project,
  tree: SourceTree,
  suites: readonly SuiteConfig[],
): Pick<StoredMap, 'setting' | 'files'> {
  const { failOn: _, workers: __, ...config } = project.config;
  const files = [...hashFiles(tree)].map(([path, hash]) => [
    projectPath(project, join(project.repository, path)),
    hash,
  ]);
  return { setting: hashSetting(tree, { config, suites }), files: Object.fromEntries(files) };
}

export async function presentOf(
  project: Project,
  tree: SourceTree,
  suites: readonly SuiteConfig[],
): Promise<Omit<Present, 'planned'>> {
  const inputs = inputsOf(project, tree, suites);
  const { classify } = await createClassifier(project);
  const otherSource = (path: string): string => readFileSync(join(project.dir, path), 'utf8');
  const appSource = (path: string): string | undefined =>
    inputs.files[path] && classify(path).kind === 'app' ? otherSource(path) : undefined;
  return { ...inputs, appSource, otherSource };
}

/** `say` hears why a map that is there cannot be used. */
export async function knownMap(
  project: Project,
  tree: SourceTree,
  suites: readonly SuiteConfig[],
  planned: Present['planned'],
  say: (message: string) => void,
): Promise<KnownMap | undefined> {
  const stored = readStoredMap(project);
  if (!stored) return undefined;
  const standing = standingOf(stored, { ...(await presentOf(project, tree, suites)), planned });
  if (standing.kind === 'usable') {
    const skippable = new Set(standing.untouched.map(({ journey }) => journey.id));
    return { journeys: stored.journeys, environment: stored.environment, sharedState: stored.sharedState, skippable };
  }
  say(`The stored map is not used, since ${standing.because}.`);
  return undefined;
}
