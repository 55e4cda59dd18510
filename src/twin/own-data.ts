// Joins a twin to its slot's own data.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { readTextFile } from '../base/files.js';
import { isForOtherProgram } from '../data/other-languages.js';
import { SlotData } from '../data/slot-data.js';
import { isEnvFile } from '../probe/env-file.cjs';
import { variableFiles } from '../project/variables.js';
import type { Channel } from './channel.js';
import type { Copy, FileState } from './copy.js';
import { processTagOf } from './run-folder.js';
import { tagVariable } from './tagged-processes.js';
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
    env: { PATH: process.env.PATH, [tagVariable]: `${processTagOf(runDir)}data/` },
    variables: Object.assign(
      {},
      ...variableFiles(project).map(({ variables }) => variables),
      process.env,
      project.config.env,
    ),
    preload: channel.header.preload,
    configure: (data) => channel.configure({ data }),
    emit: (event) => channel.emit(event),
    servedAt: (port) => channel.servedAt(port),
  });
}

const maxFileBytes = 256 * 1024;

/** The project's files, with the slot's own stores in those from which a program other than Node may read an address. */
export function filesWithOwnData(copy: Copy, data: SlotData): FileState {
  const textsOf = (wanted: (path: string) => boolean): [string, string][] =>
    [...copy.pristine].flatMap(([path, content]) =>
      content.kind === 'file' && wanted(path) && statSync(content.from).size <= maxFileBytes
        ? [[path, readTextFile(content.from)]]
        : [],
    );
  const changed = new Map<string, string>();
  for (const [path, text] of textsOf((path) => isEnvFile(path) || path.endsWith('.prisma'))) {
    const own = isEnvFile(path) ? data.inEnvFile(text) : data.inText(text);
    if (own !== text) changed.set(path, own);
  }
  const others = new Map(
    data.guardedPorts.length > 0 ? textsOf((path) => isForOtherProgram(path) && !isEnvFile(path)) : [],
  );
  for (const [path, own] of data.inOtherFiles(others)) if (own !== others.get(path)) changed.set(path, own);
  const files = copy.withTexts(copy.pristine, changed);
  if (changed.size > 0) copy.restore(files);
  return files;
}
