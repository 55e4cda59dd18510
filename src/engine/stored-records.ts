// Keeps from one run to the next how often each journey has passed, since a kill by a steady journey needs fewer repeats.
import { z } from 'zod';
import type { Passes } from '../judge/journey-history.js';
import { inputsOf } from '../mapping/stored/shortcut.js';
import type { Journey } from '../model/journey.js';
import { roleByName } from '../project/conventions.js';
import { type Format, readCached, writeStored } from '../project/store.js';
import { hashOf } from '../twin/file-hash.js';
import type { SourceTree } from '../twin/source-tree.js';
import type { EngineContext } from './sandbox.js';

const path = 'cache/passes.json';
/** By journey id. */
const schema = z.object({ journeys: z.record(z.string(), z.object({ content: z.string(), passes: z.int() })) });
const format: Format<z.infer<typeof schema>> = { version: 1, schema, maxMiB: 64 };

export interface StoredPasses {
  /** Of the journeys that are as they were. */
  readonly earlier: Passes;
  save(passes: Passes): Promise<void>;
}

/** A journey's content is its own file, the suite's other code that holds no journey, the packages and the config. */
export function openStoredPasses(
  { project, suites }: EngineContext,
  tree: SourceTree,
  journeys: readonly Journey[],
): StoredPasses {
  const { setting, files } = inputsOf(project, tree, suites);
  const ofJourneys = new Set(journeys.map(({ file }) => file));
  const helpers = Object.entries(files).filter(
    ([file]) => !ofJourneys.has(file) && roleByName(file)?.kind === 'journey',
  );
  const shared = hashOf(JSON.stringify([setting, helpers]));
  const contents = journeys.map(({ id, file }) => [id, hashOf(`${shared} ${files[file]}`)] as const);
  const kept = readCached(project, path, format)?.journeys ?? {};
  return {
    earlier: new Map(contents.map(([id, content]) => [id, kept[id]?.content === content ? kept[id].passes : 0])),
    async save(passes) {
      const entries = contents.map(([id, content]) => [id, { content, passes: passes.get(id) ?? 0 }]);
      // The cache only ever saves time, so a disk that refuses it stops nothing.
      await writeStored(project, path, format, { journeys: Object.fromEntries(entries) }).catch(() => {});
    },
  };
}
