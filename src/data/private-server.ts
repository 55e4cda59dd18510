// Starts a database server that only one slot uses, and that ends with the run.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as pause } from 'node:timers/promises';
import type { ServerAddress } from '../probe/store-routes.cjs';
import { connectTo, join } from './sockets.js';
import { describeAddress, type ServerStore, type StoreContext, type StoreCopy } from './store.js';

export interface PrivateServer {
  readonly address: { readonly host: string; readonly port: number };
  stop(): Promise<void>;
}

export interface CopiedServer extends StoreCopy, Pick<PrivateServer, 'address'> {
  /** Makes the twin's logins work there. */
  admit?(): Promise<void>;
}

/** Undefined for a server that the twin has started itself. */
type Found = { readonly id: string; make(): Promise<CopiedServer> } | undefined;

/** A store whose clients are joined to a private server. `find` is asked once for each address. */
export function servingCopies(
  slot: StoreContext,
  name: string,
  find: (address: ServerAddress, what: string) => Promise<Found>,
): ServerStore {
  const servers = new Map<string, Promise<Found>>();
  return {
    async serve(client, address) {
      const what = `${name} at ${describeAddress(address)}`;
      // A server that is not up yet is no cause for refusal.
      if (!servers.has(what)) (await connectTo(address)).destroy();
      if (!servers.has(what)) servers.set(what, find(address, what));
      const found = await servers.get(what);
      if (!found) slot.reportUncopied(address);
      const copy = found && (await slot.use(found.id, what, found.make));
      await copy?.admit?.();
      await join(client, copy?.address ?? address);
    },
  };
}

/** Resolves once the server accepts connections at `socket`. */
export async function startServer(
  [program, ...args]: readonly [string, ...string[]],
  socket: string,
  env: NodeJS.ProcessEnv,
): Promise<PrivateServer> {
  const child = spawn(program, args, { env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (text) => {
      output = `${output}${text}`.slice(-600);
    });
  }
  const ended = once(child, 'close').catch(() => {});
  const address = { host: socket, port: 0 };
  while (!(await connectTo(address).catch(() => undefined))?.destroy()) {
    if (await Promise.race([ended.then(() => true), pause(20)])) throw new Error(`${program} did not start: ${output}`);
  }
  return {
    address,
    async stop() {
      child.kill('SIGKILL');
      await ended;
    },
  };
}
