// The parts of PostgreSQL's protocol that the proxy takes part in: the start of a session, and the text of statements.
import { once } from 'node:events';
import { Socket } from 'node:net';
import { dirname, extname } from 'node:path';
import pg from 'pg';
import type { ServerAddress } from '../../probe/store-routes.cjs';
import { ConnectionEnded, connectTo, read } from '../sockets.js';
import { CannotCopy, describeAddress } from '../store.js';

const requests = { cancel: 80877102, tls: 80877103, gss: 80877104 };
const noTls = 'Turn TLS off for the local server';
const maxStartupBytes = 10_000;

function message(type: string, body: Buffer): Buffer {
  const head = Buffer.from(`${type}....`);
  head.writeInt32BE(body.length + 4, 1);
  return Buffer.concat([head, body]);
}

const authenticated = message('R', Buffer.from([0, 0, 0, 0]));

export function errorMessage({ code, message: text }: pg.DatabaseError): Buffer {
  return message('E', Buffer.from(`SFATAL\0VFATAL\0C${code}\0M${text}\0\0`));
}

/** The session's parameters, such as `user` and `database`. */
export async function readStartup(
  client: Socket,
  address: ServerAddress,
  isFirst: boolean,
): Promise<Record<string, string>> {
  const needsTls = (): Error =>
    new CannotCopy(`PostgreSQL at ${describeAddress(address)}`, 'the twin insists on TLS', noTls);
  const head = await read(client, 8);
  const [length, code] = [head.readInt32BE(0), head.readInt32BE(4)];
  if (head[0] === 0x16) throw needsTls();
  if (length < 8 || length > maxStartupBytes) throw new ConnectionEnded();
  const body = await read(client, length - 8);
  if (code === requests.cancel) {
    (await connectTo(address)).end(Buffer.concat([head, body]));
    throw new ConnectionEnded();
  }
  if (code === requests.tls || code === requests.gss) {
    client.write('N');
    // A client that insists on TLS hangs up now. Once a session has begun, that is rather a twin being stopped.
    return readStartup(client, address, isFirst).catch((error) => Promise.reject(isFirst ? needsTls() : error));
  }
  const pairs = [...body.toString().matchAll(/([^\0]+)\0([^\0]*)\0/g)];
  return Object.fromEntries(pairs.map(([, name, value]) => [name, value]));
}

/** In plain text, which never leaves this machine. The proxy needs it to log in to the server itself. */
export async function askPassword(client: Socket): Promise<string> {
  client.write(message('R', Buffer.from([0, 0, 0, 3])));
  const head = await read(client, 5);
  return (await read(client, head.readInt32BE(1) - 4)).toString().slice(0, -1);
}

export function hostAndPort({ host, port }: ServerAddress): { host: string; port: number } {
  return port ? { host, port } : { host: dirname(host), port: Number(extname(host).slice(1)) };
}

/** Rejects with the server's own error, or with `ConnectionEnded` if there is no server. */
export async function connectClient(address: ServerAddress, config: pg.ClientConfig): Promise<pg.Client> {
  const client = new pg.Client({ ...hostAndPort(address), ssl: false, options: ' ', ...config }).on('error', () => {});
  await client.connect().catch((error) => {
    void client.end();
    throw error instanceof pg.DatabaseError ? error : new ConnectionEnded(`${error.code} ${error.message}`);
  });
  return client;
}

/** Has `pg` log in, and then takes its socket. `greeting` is what the server has said since it accepted the user. */
export async function openSession(
  address: ServerAddress,
  { user, database, options = '', application_name, ...parameters }: Record<string, string>,
  password: () => Promise<string>,
): Promise<{ server: Socket; greeting: Buffer }> {
  const server = new Socket();
  const said: Buffer[] = [];
  server.once('connect', () => server.on('data', (bytes) => said.push(bytes)));
  const settings = Object.entries(parameters)
    .filter(([name]) => !name.startsWith('_pq_.'))
    .map(([name, value]) => `-c ${name}=${value.replace(/[\\\s]/g, '\\$&')}`);
  const config = { user, database, application_name, password, options: `${options} ${settings.join(' ')}` };
  await connectClient(address, { ...config, stream: () => server });
  server.removeAllListeners('data').pause();
  const all = Buffer.concat(said);
  return { server, greeting: all.subarray(all.indexOf(authenticated)) };
}

/** Passes on the client's messages until it ends, with the text of each statement as `rewrite` gives it. */
export async function forward(
  client: Socket,
  server: Socket,
  rewrite: (sql: string) => Promise<string>,
): Promise<void> {
  for (;;) {
    const head = await read(client, 5);
    const type = head.toString('latin1', 0, 1);
    let body = await read(client, head.readInt32BE(1) - 4);
    if (type === 'Q' || type === 'P') {
      // A prepared statement has its name first.
      const start = type === 'P' ? body.indexOf(0) + 1 : 0;
      const end = body.indexOf(0, start);
      const sql = body.toString('utf8', start, end);
      const own = await rewrite(sql);
      if (own !== sql) body = Buffer.concat([body.subarray(0, start), Buffer.from(own), body.subarray(end)]);
    }
    // The messages that arrived together leave together.
    server.cork();
    process.nextTick(() => server.uncork());
    if (!server.write(message(type, body))) await once(server, 'drain').catch(() => {});
  }
}
