// Serves the review page on loopback, under a secret path, to its own origin alone.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { messageOf, WaylayError } from '../../errors.js';
import type { Project } from '../../project/project.js';
import { lessonView } from './lesson-view.js';
import { renderReviewPage } from './page.js';
import { type Marking, markingSchema, Session } from './session.js';

export interface Review {
  readonly url: string;
  close(): Promise<void>;
}

type Answer = readonly [status: number, type: 'text/html' | 'application/json' | 'text/plain', body: string];

const maxBodyBytes = 16_384;
const headers = {
  'Cache-Control': 'no-store',
  'Content-Security-Policy': "frame-ancestors 'none'",
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
};

export async function serveReview(project: Project, port = 0): Promise<Review> {
  const session = new Session(project);
  // A damaged mark is better named now than in the page.
  session.standing();
  const root = `/${randomBytes(16).toString('hex')}/`;
  const routes = routesOf(session);

  async function answer(request: IncomingMessage): Promise<Answer> {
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

function routesOf(session: Session): Map<string, (request: IncomingMessage) => Promise<Answer>> {
  const data = (value: unknown): Answer => [200, 'application/json', JSON.stringify(value)];
  const markup = (value: unknown): Answer => [200, 'text/html', String(value)];
  // Two tabs must not interleave their writes.
  let last: Promise<unknown> = Promise.resolve();
  const inTurn = <T>(write: () => Promise<T>): Promise<T> => {
    const written = last.then(write, write);
    last = written;
    return written;
  };
  return new Map<string, (request: IncomingMessage) => Promise<Answer>>([
    ['GET /', async () => markup(renderReviewPage(session.reload()))],
    ['GET /marks', async () => data(session.standing())],
    ['GET /lesson', async () => markup(lessonView(await session.preview()))],
    ['POST /mark', async (request) => data(await markingIn(request).then((one) => inTurn(() => session.mark(one))))],
    ['POST /undo', async () => data(await inTurn(() => session.undo()))],
    ['POST /learn', async () => markup(lessonView(await inTurn(() => session.learn())))],
  ]);
}

/** The host stops a name that was pointed at loopback. Any port will do, so that a forwarded one works. */
function isOwnOrigin({ headers: { host = '', origin } }: IncomingMessage): boolean {
  return /^(127\.0\.0\.1|localhost):\d+$/.test(host) && (origin === undefined || origin === `http://${host}`);
}

async function markingIn(request: IncomingMessage): Promise<Marking> {
  const isSmall = Number(request.headers['content-length']) <= maxBodyBytes;
  const { data } = markingSchema.safeParse(isSmall && (await json(request).catch(() => undefined)));
  if (!data) throw new WaylayError('That is not a mark, or its reason is too long.', 'Load the page again.');
  return data;
}
