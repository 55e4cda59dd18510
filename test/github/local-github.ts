// A local GitHub with one pull request, whose diff comes from a real repository. It refuses what GitHub refuses.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { parsePatch } from 'diff';
import { expect, onTestFinished } from 'vitest';
import { git } from '../support/index.js';
import { departuresOf, type Exchange } from './openapi.js';

type Answer = readonly [status: number, body: unknown, headers?: Record<string, string>];
type Route = (request: { id: number; name: string; body: Posted }) => Answer;

interface Posted {
  body: string;
  commit_id: string;
  comments: { path: string; line: number; body: string }[];
}

export interface Comment {
  id: number;
  user: ReturnType<typeof userOf>;
  body: string;
  created_at: string;
  path?: string;
  line?: number;
  in_reply_to_id?: number;
}

const bot = 'github-actions[bot]';
/** Fewer than any client asks for, so that every list has pages. */
const pageSize = 2;
const permissions: Record<string, string> = { ada: 'admin', wes: 'write', rea: 'read' };
const pull = '/repos/{owner}/{repo}/pulls/{pull_number}';
const userOf = (login: string) => ({ login, type: login === bot ? 'Bot' : 'User' });
const refusal = (status: number, message: string): Answer => [status, { message, documentation_url: 'about:blank' }];

/** The pull request is number 7 of `acme/shop`, from the branch `change` into `main`. */
export async function localGitHub(repository: string, whenFinished = onTestFinished) {
  let serial = 0;
  const stamp = (login: string) => ({
    id: ++serial,
    user: userOf(login),
    created_at: new Date(Date.UTC(2026, 0, 1, 0, 0, serial)).toISOString(),
  });
  const github = {
    url: '',
    readOnly: false,
    reviews: 0,
    lineComments: [] as Comment[],
    comments: [] as Comment[],
    reactions: new Map<number, (ReturnType<typeof stamp> & { content: string })[]>(),
    /** Each is given once, in place of the answer to the next request that matches. */
    mishaps: [] as { on: RegExp; answer: Answer }[],
    exchanges: [] as Exchange[],
    comment: (login: string, body: string) => add(github.comments, { ...stamp(login), body }),
    reply: (to: Comment, login: string, body: string) =>
      add(github.lineComments, { ...stamp(login), body, path: to.path, in_reply_to_id: to.id }),
    react: (to: Comment, login: string, content: string) =>
      github.reactions.set(to.id, [...reactionsTo(to.id), { ...stamp(login), content }]),
  };
  const reactionsTo = (id: number) => github.reactions.get(id) ?? [];
  const head = () => git(repository, 'rev-parse', 'change');
  const diff = (...args: string[]) => git(repository, 'diff', 'main...change', ...args);
  const shows = ({ path, line }: Posted['comments'][number]) =>
    parsePatch(diff('--', path))[0]?.hunks.some(
      ({ newStart, newLines }) => line >= newStart && line < newStart + newLines,
    );

  function withReactions(comment: Comment) {
    const total = (thumb: string) => reactionsTo(comment.id).filter(({ content }) => content === thumb).length;
    return { ...comment, reactions: { '+1': total('+1'), '-1': total('-1') } };
  }

  const routes: Record<string, Route> = {
    'GET /user': () => refusal(403, 'Resource not accessible by integration'),
    'GET /repos/{owner}/{repo}/collaborators/{username}/permission': ({ name }) =>
      permissions[name] ? [200, { permission: permissions[name] }] : refusal(404, 'Not Found'),
    'GET /repos/{owner}/{repo}/commits/{commit_sha}/pulls': ({ name }) => [200, name === head() ? [{ number: 7 }] : []],
    [`GET ${pull}`]: () => [200, { number: 7, head: { sha: head() } }],
    [`GET ${pull}/files`]: () => {
      const names = diff('--name-only', '-z').split('\0').filter(Boolean);
      const patchOf = (name: string) => diff('--', name).replace(/^[\s\S]*?(?=^@@)/m, '');
      return [200, names.map((filename) => ({ filename, status: 'modified', patch: patchOf(filename) }))];
    },
    [`GET ${pull}/comments`]: () => [200, github.lineComments.map(withReactions)],
    'GET /repos/{owner}/{repo}/pulls/comments/{comment_id}/reactions': ({ id }) => [200, reactionsTo(id)],
    'GET /repos/{owner}/{repo}/issues/{issue_number}/comments': () => [200, github.comments],
    [`POST ${pull}/reviews`]: ({ body: { commit_id, comments } }) => {
      if (commit_id !== head() || !comments.every(shows)) return refusal(422, 'Line could not be resolved');
      for (const { path, line, body } of comments) github.lineComments.push({ ...stamp(bot), path, line, body });
      return [200, { id: ++github.reviews }];
    },
    [`POST ${pull}/comments/{comment_id}/replies`]: ({ id, body: { body } }) => {
      const first = github.lineComments.find((comment) => comment.id === id && !comment.in_reply_to_id);
      return first ? [201, github.reply(first, bot, body)] : refusal(404, 'Not Found');
    },
    'POST /repos/{owner}/{repo}/issues/{issue_number}/comments': ({ body }) => [201, github.comment(bot, body.body)],
    'PATCH /repos/{owner}/{repo}/issues/comments/{comment_id}': ({ id, body: { body } }) => [
      200,
      Object.assign(github.comments.find((comment) => comment.id === id) ?? {}, { body }),
    ],
  };

  function answer(route: string, parts: readonly string[], body: Posted | undefined): Answer {
    const mishap = github.mishaps.findIndex(({ on }) => on.test(route));
    if (mishap >= 0) return github.mishaps.splice(mishap, 1)[0]?.answer as Answer;
    if (body && github.readOnly) return refusal(403, 'Resource not accessible by integration');
    if (body && [body, ...(body.comments ?? [])].some((one) => one.body.length > 65_536)) {
      return refusal(422, 'Body is too long (maximum is 65536 characters)');
    }
    const name = parts.at(-1) ?? '';
    return routes[route]?.({ name, id: Number(name), body: body as Posted }) ?? refusal(404, 'Not Found');
  }

  const server = createServer(async (request, response) => {
    const url = new URL(request.url ?? '', github.url);
    const line = `${request.method} ${decodeURIComponent(url.pathname)}`;
    const route = Object.keys(routes).find((one) => patternOf(one).test(line)) ?? line;
    const sent = request.method === 'GET' ? undefined : ((await json(request)) as Posted);
    const [status, whole, headers] =
      request.headers.authorization === 'token secret'
        ? answer(route, line.match(patternOf(route)) ?? [], sent)
        : refusal(401, 'Bad credentials');
    const { body, link } = paged(whole, url);
    github.exchanges.push({ route, query: Object.fromEntries(url.searchParams), sent, status, body });
    response.writeHead(status, { 'content-type': 'application/json', ...headers, ...link }).end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  github.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  whenFinished(() => {
    server.close().closeAllConnections();
    expect(github.exchanges.flatMap(departuresOf)).toEqual([]);
  });
  return github;
}

function add(comments: Comment[], comment: Comment): Comment {
  comments.push(comment);
  return comment;
}

function patternOf(route: string): RegExp {
  const known = route.replace('{owner}/{repo}', 'acme/shop').replace(/\{(pull|issue)_number\}/, '7');
  return new RegExp(`^${known.replace(/\{\w+\}/g, '([^/]+)')}$`);
}

function paged(whole: unknown, url: URL): { body: unknown; link?: { link: string } } {
  if (!Array.isArray(whole)) return { body: whole };
  const page = Number(url.searchParams.get('page') ?? 1);
  const next = new URL(url);
  next.searchParams.set('page', String(page + 1));
  const body = structuredClone(whole.slice((page - 1) * pageSize, page * pageSize));
  return whole.length > page * pageSize ? { body, link: { link: `<${next}>; rel="next"` } } : { body };
}
