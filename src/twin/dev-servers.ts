// Finds the ports of the servers that the user has started from their own project, from Linux's /proc.
import { readFileSync, readlinkSync } from 'node:fs';
import { basename } from 'node:path';
import glob from 'fast-glob';
import { isWithin } from '../project/paths.js';

const listening = '0A';

/** Only Node's count, so that a database which was started in that folder does not. */
export function devServerPorts(repository: string): number[] {
  const find = (pattern: string): string[] =>
    glob.sync(pattern, { onlyFiles: false, followSymbolicLinks: false, suppressErrors: true });
  const sockets = new Set(
    find('/proc/[0-9]*')
      .filter((folder) => folder !== `/proc/${process.pid}`)
      .filter(
        (folder) =>
          basename(linkAt(`${folder}/exe`)) === 'node' && isWithin(repository, linkAt(`${folder}/cwd`) || '/'),
      )
      .flatMap((folder) => find(`${folder}/fd/*`).map(linkAt)),
  );
  return find('/proc/net/tcp{,6}')
    .flatMap((table) => readFileSync(table, 'latin1').split('\n'))
    .map((row) => row.trim().split(/\s+/))
    .filter((row) => row[3] === listening && sockets.has(`socket:[${row[9]}]`))
    .map(([, address = '']) => Number.parseInt(address.split(':')[1] ?? '', 16));
}

function linkAt(path: string): string {
  try {
    return readlinkSync(path);
  } catch {
    return ''; // The process has ended, or is somebody else's.
  }
}
