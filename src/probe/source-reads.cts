// Reports the files that the project's own code reads as text. A switch does nothing for a reader, who sees both sides of it.
import path = require('node:path');

import { callingFiles } from './callers.cjs';
import type { Link } from './link.cjs';
import { onRead } from './reads.cjs';

/** These only pass a read on. */
const passesOn = /^node:(?:fs|internal\/(?:util|fs\/))|\/node_modules\/(?:fs-extra|graceful-fs|universalify|shelljs)\//;
const textTool = /(?:^|[\s/;&|(])(?:e?grep|rg|cat|sed|awk|wc|head|tail|diff|cmp|(?:sha\d*|md5)sum)\s/;

export function watchSourceReads(link: Link, emitOnce: Link['emit']): void {
  const isOwn = (file: string): boolean => file.startsWith(link.settings.runDir) && !file.includes('/node_modules/');
  onRead((file) => {
    if (!isOwn(file) || file.endsWith('.json')) return;
    const by = callingFiles().find((frame) => !passesOn.test(frame)) ?? '';
    // Vite reads a file in a plugin only for `import text from './file?raw'`.
    const isRawImport = by.includes('/node_modules/vite/') && /LoadPluginContext/.test(String(new Error().stack));
    if (isOwn(by) || isRawImport) emitOnce({ kind: 'read', file, by });
  });
}

/** The files and folders that a command such as `grep -r TODO src` may read. */
export function pathsReadBy(command: string, cwd: string): string[] {
  if (!textTool.test(command)) return [];
  const words = command.split(/[\s;&|()<>'"]+/).filter((word) => word && !word.startsWith('-'));
  return words.map((word) => path.resolve(cwd, word.replace(/[^/]*[*?{].*/, '')));
}
