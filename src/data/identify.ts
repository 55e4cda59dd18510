// Tells what kind of store a connection is meant for, where its address does not say, as with `DB_PORT=15000`.
import { once } from 'node:events';
import type { Socket } from 'node:net';
import type { Route, ServerKind } from '../probe/store-routes.cjs';
import { kindOfGreeting } from '../probe/store-sockets.cjs';
import { connectTo, readSome } from './sockets.js';

/** MySQL's server speaks first. With the others the client does, and its bytes are left for the store to read. */
export async function identify(client: Socket, route: Route): Promise<ServerKind | undefined> {
  const server = await connectTo(route);
  const settled = new AbortController();
  const ofClient = once(client, 'readable', settled).then(() => {
    const bytes: Buffer | null = client.read();
    if (bytes) client.unshift(bytes);
    return bytes ? kindOfGreeting(bytes) : undefined;
  });
  const ofServer = readSome(server).then((bytes) => (bytes[3] === 0 && bytes[4] === 10 ? 'mysql' : undefined));
  return Promise.race([ofClient, ofServer]).finally(() => {
    settled.abort();
    server.destroy();
  });
}
