// Keeps from one run to the next each journey's track record, since a kill by a steady journey needs fewer repeats.
import { z } from 'zod';
import type { TrackRecords } from '../judge/policy.js';
import { inputsOf } from '../mapping/stored/shortcut.js';
import type { Journey } from '../model/journey.js';
import { roleByName } from '../project/conventions.js';
import { type Format, readCached, writeStored } from '../project/store.js';
import { hashOf } from '../twin/file-hash.js';
import type { SourceTree } from '../twin/source-tree.js';
import type { EngineContext } from './sandbox.js';

const path = 'cache/passes.json';
const entry = z.object({ content: z.string(), passes: z.int(), needsFreshTwin: z.boolean().optional() });
/** By journey id. */
const schema = z.object({ journeys: z.record(z.string(), entry) });
const format: Format<z.infer<typeof schema>> = { version: 1, schema, maxMiB: 64 };

export interface StoredRecords {
  /** Of the journeys that are as they were. */
  readonly earlier: TrackRecords;
  save(records: TrackRecords): Promise<void>;
}

/** A journey's content is its own file, the suite's other code that holds no journey, the packages and the config. */
export function openStoredRecords(
  { project, suites }: EngineContext,
  tree: SourceTree,
  journeys: readonly Journey[],
): StoredRecords {
  const { setting, files } = inputsOf(project, tree, suites);
  const ofJourneys = new Set(journeys.map(({ file }) => file));
  const helpers = Object.entries(files).filter(
    ([file]) => !ofJourneys.has(file) && roleByName(file)?.kind === 'journey',
  );
  const shared = hashOf(JSON.stringify([setting, helpers]));
  const contents = journeys.map(({ id, file }) => [id, hashOf(`${shared} ${files[file]}`)] as const);
  const kept = readCached(project, path, format)?.journeys ?? {};
  return {
    earlier: new Map(
      contents.flatMap(([id, content]) => (kept[id]?.content === content ? [[id, { ...kept[id], flaky: false }]] : [])),
    ),
    async save(records) {
      const entries = contents.map(([id, content]) => {
        const { passes = 0, flaky, needsFreshTwin } = records.get(id) ?? {};
        return [id, { content, passes: flaky ? 0 : passes, needsFreshTwin }];
      });
      // The cache only ever saves time, so a disk that refuses it stops nothing.
      await writeStored(project, path, format, { journeys: Object.fromEntries(entries) }).catch(() => {});
    },
  };
}
