// Finds the files of the suite, before any journey has run, and reads each.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { checkAbort } from '../../base/abort.js';
import { blankSite } from '../../probe/suite-terms.cjs';
import { readWholeProject } from '../../project/changes.js';
import type { SuiteConfig } from '../../project/config-schema.js';
import type { Project } from '../../project/project.js';
import { isSourceName } from '../../project/source-kinds.js';
import { runnerNamed } from '../../runners/choose.js';
import { UnreadableSource } from '../../syntax/parse.js';
import { readFlowCode } from './flow.js';
import { closureOf, importsOf, isFlowName } from './imports.js';
import { readScript } from './script.js';
import type { SuiteFile } from './suite-code.js';

export interface SuiteCode {
  /** By path. */
  readonly files: ReadonlyMap<string, SuiteFile>;
  /** Why a file could not be read, by path. */
  readonly unread: ReadonlyMap<string, string>;
}

const asserts = /\bexpect\(|\bassert\b/;

export async function readSuite(
  project: Project,
  suites: readonly SuiteConfig[],
  signal: AbortSignal,
): Promise<SuiteCode> {
  const { skipped } = await readWholeProject(project);
  const scripts = new Set(skipped.flatMap(({ path, kind }) => (kind === 'journey' && isSourceName(path) ? path : [])));
  for (const script of scripts) {
    for (const path of importsOf(project, script).files) if (isHelper(project, path, script)) scripts.add(path);
  }
  const flows = suites
    .flatMap((suite) => runnerNamed(suite.runner).flows?.(project.dir, suite) ?? [])
    .flatMap(({ file }) => closureOf(project, file).files);

  let site = blankSite;
  const files = new Map<string, SuiteFile>();
  const unread = new Map<string, string>();
  for (const path of new Set([...scripts, ...flows].sort())) {
    await checkAbort(signal);
    try {
      const read = isFlowName(path) ? readFlowCode : readScript;
      files.set(
        path,
        read(path, readFileSync(join(project.dir, path), 'utf8'), () => ++site),
      );
    } catch (error) {
      if (!(error instanceof UnreadableSource) && !(error as NodeJS.ErrnoException).code) throw error;
      unread.set(path, (error as Error).message);
    }
  }
  return { files, unread };
}

/** Nothing in its name says so, but it asserts, and lies in a folder that the journeys have to themselves. */
function isHelper({ dir }: Project, path: string, importer: string): boolean {
  const folder = dirname(importer);
  const isBeside = path.startsWith(`${folder}/`) && !/^(\.|src|lib|app|server)(\/|$)/.test(folder);
  return isBeside && isSourceName(path) && asserts.test(readFileSync(join(dir, path), 'utf8'));
}
