// The little that the proxy does with sockets.
import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import type { ServerAddress } from '../probe/store-routes.cjs';

/** Either end went away, or the server is not there. The twin meets that as it would without waylay. */
export class ConnectionEnded extends Error {}

export async function connectTo({ host, port }: Pick<ServerAddress, 'host' | 'port'>): Promise<Socket> {
  const socket = connect(port ? { host, port, noDelay: true } : { path: host }).on('error', () => {});
  await once(socket, 'connect').catch((cause) => Promise.reject(new ConnectionEnded(cause.message)));
  return socket;
}

/** Whatever comes first. */
export async function readSome(socket: Socket): Promise<Buffer> {
  for (;;) {
    const bytes: Buffer | null = socket.read();
    if (bytes) return bytes;
    if (socket.readableEnded || socket.destroyed) throw new ConnectionEnded();
    await new Promise<void>((resolve) => {
      const events = ['readable', 'end', 'close'];
      const wake = (): void => {
        for (const event of events) socket.off(event, wake);
        resolve();
      };
      for (const event of events) socket.on(event, wake);
    });
  }
}

/** To wait with some bytes left unread would wake at once, again and again, so all are taken and the rest put back. */
export async function read(socket: Socket, length: number): Promise<Buffer> {
  const parts: Buffer[] = [];
  for (let missing = length; missing > 0; ) {
    const bytes = await readSome(socket);
    parts.push(bytes.subarray(0, missing));
    if (bytes.length > missing) socket.unshift(bytes.subarray(missing));
    missing -= bytes.length;
  }
  return Buffer.concat(parts);
}

/** Sends the server's answers to the client, and ends each when the other has ended. */
export function answerFrom(server: Socket, client: Socket): void {
  server.pipe(client);
  server.once('close', () => client.destroySoon());
  if (client.destroyed) server.destroy();
  else client.once('close', () => server.destroySoon());
}

export async function join(client: Socket, address: Pick<ServerAddress, 'host' | 'port'>): Promise<void> {
  const server = await connectTo(address);
  answerFrom(server, client);
  client.pipe(server);
}
