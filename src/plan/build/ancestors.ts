// The folders in which a file's build settings may be.
import { dirname } from 'node:path';

/** From the file's own folder up to `top`. */
export function foldersAbove(file: string, top: string): string[] {
  const folder = dirname(file);
  return folder === file || folder.length < top.length ? [] : [folder, ...foldersAbove(folder, top)];
}
