// A process's view of what the slot wants recorded. It changes from one attempt to the next, while the process lives on.
import path = require('node:path');

import { channelFiles } from '../events.cjs';
import { currentLink } from '../link.cjs';
import { openSync, readSync } from '../real-disk.cjs';
import { type RecordMode, recordingCells, recordModes } from './events.cjs';

const cells = new Int32Array(Object.keys(recordingCells).length);
const longestCheckpointMs = 3000;
let file: number | undefined;

function read(cell: keyof typeof recordingCells): number {
  const link = currentLink();
  if (!link) return 0;
  file ??= openSync(path.join(link.dir, channelFiles.recording), 'r');
  readSync(file, cells, 0, cells.byteLength, 0);
  return cells[recordingCells[cell]] as number;
}

/** Undefined if this attempt is not recorded. */
export function recordMode(): RecordMode | undefined {
  return recordModes[read('mode')];
}

/** Holds the process while the slot reads its databases, if it has any. */
export function checkpoint(journey: string | undefined): void {
  if (!read('readsRows')) return;
  const before = read('checkpoints');
  currentLink()?.emit({ kind: 'recording', journey, what: 'checkpoint' });
  const idle = new Int32Array(new SharedArrayBuffer(4));
  for (let ms = 0; ms < longestCheckpointMs && read('checkpoints') === before; ms++) Atomics.wait(idle, 0, 0, 1);
}
