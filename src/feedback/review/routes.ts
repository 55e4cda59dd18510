// What the review server does for each request of its page.
import { createHash } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import type { z } from 'zod';
import { WaylayError } from '../../base/errors.js';
import type { Report } from '../../model/report.js';
import type { Project } from '../../project/project.js';
import { readReport } from '../../report/read.js';
import { renderReviewPage } from './page.js';
import { markChangeSchema, writeRulesSchema } from './protocol.js';
import { RulePreview } from './rule-preview.js';
import { ReviewSession } from './session.js';

export type Reply = readonly [status: number, type: 'text/html' | 'application/json' | 'text/plain', body: string];

type Route = (request: IncomingMessage) => Promise<Reply>;

const maxBodyBytes = 16_384;

/** By method and path, such as `GET /marks`. */
export function routesOf(project: Project): Map<string, Route> {
  const first = readReport(project);
  const [session, rules] = [new ReviewSession(project, first), new RulePreview(project)];
  let runKey = runKeyOf(first);
  let last: Promise<unknown> = Promise.resolve();
  // A damaged mark is better named now than in the page.
  session.current();

  /** Loading the page picks up a newer run, and newer code. */
  async function page(): Promise<Reply> {
    const report = readReport(project);
    session.switchTo(report);
    rules.forgetCode();
    runKey = runKeyOf(report);
    return [200, 'text/html', renderReviewPage(report, runKey)];
  }

  /** One at a time, in the order of arrival, so that two tabs cannot interleave their writes. */
  function inTurn(work: (request: IncomingMessage) => Promise<object> | object): Route {
    return async (request) => {
      const pageKey = new URLSearchParams(request.url?.split('?')[1]).get('run') ?? runKey;
      if (pageKey !== runKey) throw new WaylayError('A newer run has replaced this page.', 'Load the page again.');
      const done = last.then(() => work(request));
      last = done.catch(() => {});
      return asJson(await done);
    };
  }

  return new Map<string, Route>([
    ['GET /', page],
    ['GET /marks', inTurn(() => session.current())],
    ['GET /rules', async () => asJson(await rules.current())],
    ['POST /mark', inTurn(async (request) => session.change(await bodyOf(request, markChangeSchema)))],
    ['POST /undo', inTurn(() => session.undo())],
    ['POST /learn', inTurn(async (request) => rules.write((await bodyOf(request, writeRulesSchema)).seenVersion))],
  ]);
}

/** The same for two runs whose cards are the same mutants. */
function runKeyOf({ files }: Report): string {
  const ids = files.flatMap(({ mutants }) => mutants.map(({ id }) => id));
  return createHash('sha256').update(ids.join()).digest('hex').slice(0, 12);
}

function asJson(value: object): Reply {
  return [200, 'application/json', JSON.stringify(value)];
}

async function bodyOf<Body>(request: IncomingMessage, schema: z.ZodType<Body>): Promise<Body> {
  const isSmall = Number(request.headers['content-length']) <= maxBodyBytes;
  const { data } = schema.safeParse(isSmall && (await json(request).catch(() => undefined)));
  if (!data) throw new WaylayError('The request is damaged, or its reason is too long.', 'Load the page again.');
  return data;
}
