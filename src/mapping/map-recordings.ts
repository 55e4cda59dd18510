// What the map's run recorded. It is kept in the run's folder, where every slot can read it, and goes with that folder.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import type { Attempt } from '../slot/attempt.js';

export type MapRecordings = Pick<Attempt, 'recordings' | 'values'>;

const fileIn = (runDir: string): string => join(runDir, 'map-recordings');

export function keepMapRecordings(runDir: string, { recordings, values }: MapRecordings): void {
  if (recordings) writeFileSync(fileIn(runDir), serialize({ recordings, values }));
}

/** Empty if the map was not recorded, or comes from the cache. */
export function readMapRecordings(runDir: string): MapRecordings {
  return existsSync(fileIn(runDir)) ? deserialize(readFileSync(fileIn(runDir))) : {};
}
