// Joins a twin to its slot's own data.
import { join } from 'node:path';
import { readTextFile } from '../base/files.js';
import { SlotData } from '../data/slot-data.js';
import { isEnvFile } from '../probe/env-file.cjs';
import type { Channel } from './channel.js';
import type { Copy, FileState } from './copy.js';
import { markVariable } from './kill-marked.js';
import { markOf } from './run-folder.js';
import type { TwinPlace } from './twin.js';

/** `temp` is the slot's temp folder, by a path that is short enough for sockets. */
export function openData(place: TwinPlace, copy: Copy, channel: Channel, temp: string): Promise<SlotData> {
  const { project, runDir, slot, storeKinds = [] } = place;
  return SlotData.open({
    kinds: storeKinds,
    dir: join(temp, '../data'),
    repository: project.repository,
    root: copy.root,
    runDir,
    allowHosts: project.config.allowHosts,
    slot,
    env: { PATH: process.env.PATH, [markVariable]: `${markOf(runDir)}data/` },
    preload: channel.header.preload,
    configure: (data) => channel.configure({ data }),
    emit: (event) => channel.emit(event),
    servedAt: (port) => channel.servedAt(port),
  });
}

/** The project's files, with the slot's own stores in those from which a program other than Node may read an address. */
export function filesWithOwnData(copy: Copy, data: SlotData): FileState {
  const texts = [...copy.pristine].flatMap(([path, content]) => {
    if (content.kind !== 'file' || !(isEnvFile(path) || path.endsWith('.prisma'))) return [];
    const text = readTextFile(content.from);
    const own = data.inText(text);
    return own === text ? [] : [[path, own] as const];
  });
  const files = copy.withTexts(copy.pristine, texts);
  if (texts.length > 0) copy.restore(files);
  return files;
}
