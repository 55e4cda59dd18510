// Serves the review page on loopback, under a secret path, to its own origin alone.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { messageOf, WaylayError } from '../../base/errors.js';
import type { Project } from '../../project/project.js';
import { type Reply, routesOf } from './routes.js';

export interface Review {
  readonly url: string;
  close(): Promise<void>;
}

const headers = {
  'Cache-Control': 'no-store',
  'Content-Security-Policy': "frame-ancestors 'none'",
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
};

export async function serveReview(project: Project, port = 0): Promise<Review> {
  const root = `/${randomBytes(16).toString('hex')}/`;
  const routes = routesOf(project);

  async function answer(request: IncomingMessage): Promise<Reply> {
    const path = request.url?.split('?')[0] ?? '';
    if (!isOwnOrigin(request) || !path.startsWith(root))
      return [403, 'text/plain', 'Open the address that waylay printed.'];
    const route = routes.get(`${request.method} /${path.slice(root.length)}`);
    if (!route) return [404, 'text/plain', 'There is no such page.'];
    try {
      return await route(request);
    } catch (error) {
      if (error instanceof WaylayError) return [400, 'text/plain', `${error.message} ${error.remedy}`];
      console.error('waylay: this is a bug in waylay. Please report it.\n', error);
      return [500, 'text/plain', `This is a bug in waylay: ${messageOf(error)}`];
    }
  }

  const server = createServer(async (request, response) => {
    const [status, type, body] = await answer(request);
    response.writeHead(status, { ...headers, 'Content-Type': `${type}; charset=utf-8` }).end(body);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening').catch((error) => {
    throw new WaylayError(`Port ${port} cannot be used: ${messageOf(error)}.`, 'Leave out --port to get a free one.');
  });
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${root}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

/** Checking the host name stops DNS rebinding. Any port will do, so that a forwarded one works. */
function isOwnOrigin({ headers: { host = '', origin } }: IncomingMessage): boolean {
  return /^(127\.0\.0\.1|localhost):\d+$/.test(host) && (origin === undefined || origin === `http://${host}`);
}
