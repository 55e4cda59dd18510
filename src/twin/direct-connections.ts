// A compiled program may hold an address that nothing in the copy shows. On Linux, its open connections give it away.
import { readdirSync, readlinkSync } from 'node:fs';
import { CannotCopy } from '../data/store.js';
import { tcpSockets } from '../probe/tcp-table.cjs';
import { findTagged } from './tagged-processes.js';

/** Throws if a process with this tag is connected to one of `ports`, and none of them is the server there. */
export function refuseDirectConnections(tag: string, ports: readonly number[]): void {
  const sockets = tcpSockets().filter(({ port }) => ports.includes(port));
  if (sockets.every(({ listens }) => listens)) return;
  const owners = new Map(findTagged(tag).flatMap(({ pid }) => openFilesOf(pid)));
  const own = sockets.filter(({ name }) => owners.has(name));
  const direct = own.find(({ port }) => !own.some((server) => server.listens && server.port === port));
  if (!direct) return;
  throw new CannotCopy(
    `the store at localhost:${direct.port}`,
    `${owners.get(direct.name)} has connected to it by an address that waylay cannot change. No mutant was run`,
    'Hand that program its address in a variable, such as DATABASE_URL or DB_PORT',
  );
}

/** Each with the program that holds it. */
function openFilesOf(pid: number): [file: string, program: string][] {
  try {
    const program = readlinkSync(`/proc/${pid}/exe`);
    return readdirSync(`/proc/${pid}/fd`).map((descriptor) => [targetOf(`/proc/${pid}/fd/${descriptor}`), program]);
  } catch {
    return []; // It has ended.
  }
}

function targetOf(link: string): string {
  try {
    return readlinkSync(link);
  } catch {
    return ''; // It has been closed.
  }
}
