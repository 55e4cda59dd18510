// The stored map: which journeys enter which functions, for the whole app, with hashes of all that it was made from.
import { rm } from 'node:fs/promises';
import { z } from 'zod';
import type { EnvironmentEvent } from '../../probe/events.cjs';
import { type Project, waylayPath } from '../../project/project.js';
import { type Format, readCached, writeStored } from '../../project/store.js';
import type { MappedJourney } from '../map.js';

const fileSchema = z.object({
  load: z.string(),
  /** By key: the function's hash, and the indexes of the journeys that reach it. */
  functions: z.record(z.string(), z.object({ hash: z.string(), journeys: z.array(z.int()) })),
});

const schema = z.object({
  /** A hash of the packages, the config, the environment and waylay itself. */
  setting: z.string(),
  /** A hash of each file, by its path in the project. */
  files: z.record(z.string(), z.string()),
  /** The app's sources. */
  coverage: z.record(z.string(), fileSchema),
  journeys: z.array(z.custom<MappedJourney>((value) => typeof Object(value).journey?.id === 'string')),
  environment: z.array(z.custom<EnvironmentEvent>()),
  sharedState: z.boolean(),
});

export type StoredMap = z.infer<typeof schema>;
export type FileCoverage = z.infer<typeof fileSchema>;

const path = 'cache/map.json';
const format: Format<StoredMap> = { version: 1, schema, maxMiB: 256 };

export function readStoredMap(project: Project): StoredMap | undefined {
  return readCached(project, path, format);
}

export async function writeStoredMap(project: Project, stored: StoredMap): Promise<void> {
  await rm(waylayPath(project, path), { force: true });
  await writeStored(project, path, format, stored);
}
