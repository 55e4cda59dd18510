// Asks whether something answers on a port or a URL, and finds ports that nothing uses.
import { once } from 'node:events';
import { get as getHttp } from 'node:http';
import { get as getHttps } from 'node:https';
import { type AddressInfo, connect, createServer } from 'node:net';

export function portOf(url: string): number {
  const { port, protocol } = new URL(url);
  return Number(port || (protocol === 'https:' ? 443 : 80));
}

export async function isListening(port: number): Promise<boolean> {
  const answers = ['127.0.0.1', '::1'].map(async (host) => {
    const socket = connect(port, host);
    const connected = await once(socket, 'connect').then(
      () => true,
      () => false,
    );
    socket.destroy();
    return connected;
  });
  return (await Promise.all(answers)).includes(true);
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Ready as Playwright means it: a status from 200 to 403, with `/index.html` tried in place of a missing `/`. */
export async function isReady(url: URL, port: number, signal: AbortSignal): Promise<boolean> {
  const status = await new Promise<number>((resolve) => {
    const get = url.protocol === 'https:' ? getHttps : getHttp;
    // The twin's certificate is of its own making, and nothing is read from the answer.
    const options = {
      port,
      signal,
      agent: false,
      rejectUnauthorized: false,
      headers: { host: url.host, accept: '*/*' },
    };
    get(url, options, (response) => resolve(response.resume().statusCode ?? 0)).on('error', () => resolve(0));
  });
  if (status === 404 && url.pathname === '/') return isReady(new URL('/index.html', url), port, signal);
  return status >= 200 && status < 404;
}
