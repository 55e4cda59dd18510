// The stored map: which journeys enter which functions, for the whole app, and all that this rested on.
import { rm } from 'node:fs/promises';
import { z } from 'zod';
import type { SurroundingsEvent } from '../probe/events.cjs';
import { type Project, waylayPath } from '../project/project.js';
import { type Format, readCached, writeStored } from '../project/store.js';
import type { MappedJourney } from '../trials/map.js';

const chartSchema = z.object({
  load: z.string(),
  imports: z.record(z.string(), z.string()),
  /** By key: the function's hash, and the indexes of the journeys that reach it. */
  functions: z.record(z.string(), z.object({ hash: z.string(), journeys: z.array(z.int()) })),
});

const schema = z.object({
  /** A hash of the packages, the config, the environment and waylay itself. */
  setting: z.string(),
  /** A hash of each file, by its path in the project. */
  files: z.record(z.string(), z.string()),
  /** The app's sources. */
  charts: z.record(z.string(), chartSchema),
  journeys: z.array(z.custom<MappedJourney>((value) => typeof Object(value).journey?.id === 'string')),
  surroundings: z.array(z.custom<SurroundingsEvent>()),
});

export type Atlas = z.infer<typeof schema>;
export type Chart = z.infer<typeof chartSchema>;

const path = 'cache/map.json';
const format: Format<Atlas> = { version: 1, schema, maxMiB: 256 };

export function readAtlas(project: Project): Atlas | undefined {
  return readCached(project, path, format);
}

export async function writeAtlas(project: Project, atlas: Atlas): Promise<void> {
  await rm(waylayPath(project, path), { force: true });
  await writeStored(project, path, format, atlas);
}
