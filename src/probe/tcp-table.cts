// The machine's TCP sockets, as the system lists them. Reading that list touches no server.
import childProcess = require('node:child_process');

import { existsSync, readFileSync } from './real-disk.cjs';

// Taken now, before the probe wraps them.
const { spawnSync } = childProcess;

export interface TcpSocket {
  /** The port on which it listens, or the port of this machine's loopback to which it is connected. */
  readonly port: number;
  readonly listens: boolean;
  /** As a process's entry in `/proc` names it. */
  readonly name: string;
}

const states = { connected: '01', listening: '0A' };
/** 127.x.x.x, also when mapped to IPv6, and ::1. Each 32-bit word has its bytes reversed. */
const loopback = /^(?:(?:0{16}FFFF0000)?\w{6}7F|0{24}01000000):/;

/** Empty on any system but Linux. */
export function tcpSockets(): TcpSocket[] {
  const tables = ['/proc/net/tcp', '/proc/net/tcp6'].filter((file) => existsSync(file));
  return tables
    .flatMap((file) => readFileSync(file, 'latin1').split('\n'))
    .flatMap((line) => {
      const [, local = '', remote = '', state, , , , , , inode] = line.trim().split(/\s+/);
      const listens = state === states.listening;
      if (!listens && !(state === states.connected && loopback.test(remote))) return [];
      return { port: Number.parseInt((listens ? local : remote).slice(-4), 16), listens, name: `socket:[${inode}]` };
    });
}

export function isListenedOn(port: number): boolean {
  if (process.platform === 'linux') return tcpSockets().some((socket) => socket.listens && socket.port === port);
  const { stdout } = spawnSync('/usr/sbin/netstat', ['-an', '-p', 'tcp'], { encoding: 'latin1' });
  return new RegExp(`\\.${port}\\s+\\S+\\s+LISTEN`).test(stdout ?? '');
}
