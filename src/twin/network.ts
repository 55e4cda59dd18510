// Asks whether something answers on a port or a URL, and finds ports that nothing uses.
import { once } from 'node:events';
import { get as getHttp, type IncomingMessage } from 'node:http';
import { get as getHttps } from 'node:https';
import { type AddressInfo, connect, createServer } from 'node:net';
import { isLoopback } from '../probe/store-address.cjs';

const maxRedirects = 20;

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

function get(url: URL, port: number, signal: AbortSignal): Promise<IncomingMessage | undefined> {
  // The twin's certificate is of its own making, and nothing is read from the answer.
  const options = { port, signal, agent: false, rejectUnauthorized: false, headers: { host: url.host, accept: '*/*' } };
  return new Promise((resolve) => {
    const request = (url.protocol === 'https:' ? getHttps : getHttp)(url, options, (response) =>
      resolve(response.resume()),
    );
    request.on('error', () => resolve(undefined));
  });
}

/** The status after redirects, or 0. A redirect to another machine, such as a sign-in page, is not followed. */
async function statusOf(start: URL, actualPort: (port: number) => number, signal: AbortSignal): Promise<number> {
  for (let url = start, redirects = 0; redirects <= maxRedirects; redirects++) {
    const response = await get(url, actualPort(portOf(url.href)), signal);
    const [status, location] = [response?.statusCode ?? 0, response?.headers.location];
    if (status < 300 || status >= 400 || !location || !URL.canParse(location, url)) return status;
    url = new URL(location, url);
    if (!/^https?:$/.test(url.protocol) || (url.hostname !== start.hostname && !isLoopback(url.hostname)))
      return status;
  }
  return 0;
}

/** Ready as Playwright means it: a status from 200 to 403, with `/index.html` tried in place of a missing `/`. */
export async function isReady(url: URL, actualPort: (port: number) => number, signal: AbortSignal): Promise<boolean> {
  const status = await statusOf(url, actualPort, signal);
  if (status === 404 && url.pathname === '/') return isReady(new URL('/index.html', url), actualPort, signal);
  return status >= 200 && status < 404;
}
