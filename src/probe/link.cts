// A Node realm's end of the channel. It is synchronous, and so needs no timer, socket or turn of the event loop.
import path = require('node:path');

import { type ChannelEvent, type ChannelSettings, channelFiles, type SecretsEvent } from './events.cjs';
import type { Note } from './notes.cjs';
import { openSync, readFileSync, readSync, writeSync } from './real-disk.cjs';

// Taken now, before an app or a test can replace them with fakes.
const { parse, stringify } = JSON;

export interface Link {
  readonly dir: string;
  /** As they were when the process started. */
  readonly settings: ChannelSettings;
  currentSettings(): ChannelSettings;
  /** The site that is on, and the count of boundaries, as they are now. */
  read(): { site: number; epoch: number };
  /** Entering or leaving a scope makes every realm report its hits afresh. */
  emit(event: ChannelEvent | SecretsEvent | Note): void;
}

export function openLink(dir: string): Link {
  const state = openSync(path.join(dir, channelFiles.state), 'r+');
  const events = openSync(path.join(dir, channelFiles.events), 'a');
  const cells = new Int32Array(2);

  function read(): { site: number; epoch: number } {
    readSync(state, cells, 0, 8, 0);
    return { site: cells[0] as number, epoch: cells[1] as number };
  }

  function emit(event: ChannelEvent | SecretsEvent | Note): void {
    writeSync(events, `${stringify(event)}\n`);
    if (event.kind !== 'enter' && event.kind !== 'leave') return;
    // Each process has its own stride, so that two which cross a boundary at once cannot bring back an earlier count.
    writeSync(state, Int32Array.of(read().epoch + process.pid), 0, 4, 4);
  }

  const currentSettings = (): ChannelSettings => parse(readFileSync(path.join(dir, channelFiles.settings), 'utf8'));
  return { dir, settings: currentSettings(), currentSettings, read, emit };
}

const shared = Symbol.for('waylay.link');

export function shareLink(link: Link): void {
  Object.defineProperty(process, shared, { value: link });
}

/** The link that the preload opened in this process or thread. */
export function currentLink(): Link | undefined {
  return Reflect.get(process, shared);
}
