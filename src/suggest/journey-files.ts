// Reads the files that assertions may go in, each once, and refuses those that have changed since the run.
import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { closureOf } from '../audit/reading/imports.js';
import { WaylayError } from '../base/errors.js';
import { capped, printable } from '../base/text.js';
import { isFile } from '../project/module-file.js';
import type { Project } from '../project/project.js';
import { isSourceName } from '../project/source-kinds.js';
import { UnreadableSource } from '../syntax/parse.js';
import { hasHash } from '../twin/file-hash.js';
import { JourneyFile } from './writing/journey-file.js';

export class JourneyFiles {
  readonly #read = new Map<string, JourneyFile | undefined>();

  constructor(private readonly project: Project) {}

  /** Undefined for one that no lines can be added to without harm. */
  get(path: string): JourneyFile | undefined {
    if (!this.#read.has(path)) this.#read.set(path, this.#parse(path));
    return this.#read.get(path);
  }

  #parse(path: string): JourneyFile | undefined {
    const { project } = this;
    const bytes = isSourceName(path) && isFile(join(project.dir, path)) && readFileSync(join(project.dir, path));
    if (!bytes || !isUtf8(bytes)) return undefined;
    let helpers: string[] | undefined;
    const readHelpers = (): string[] =>
      closureOf(project, path).files.map((file) => readFileSync(join(project.dir, file), 'utf8'));
    try {
      return new JourneyFile(path, bytes.toString(), () => {
        helpers ??= readHelpers();
        return helpers;
      });
    } catch (error) {
      if (error instanceof UnreadableSource) return undefined;
      throw error;
    }
  }
}

/** Takes each file's path with the hash that it should have. */
export function refuseChanged({ dir }: Project, hashes: Iterable<readonly [path: string, hash: string]>): void {
  const changed = [...new Map(hashes)].flatMap(([path, hash]) => (hasHash(join(dir, path), hash) ? [] : path));
  if (changed.length === 0) return;
  throw new WaylayError(
    `${capped(changed, 5, printable).join(', ')} ${changed.length === 1 ? 'has' : 'have'} changed since the last run. No journey was edited.`,
    'Run `npx waylay run` again, and then `npx waylay suggest`.',
  );
}
