import { afterEach, describe, expect, it, vi } from 'vitest';
import { findAddress } from '../../src/github/address.js';
import { decidingVote, votesOf } from '../../src/github/votes.js';
import { readMarks } from '../../src/marks/marks.js';
import { createRepository } from '../project/repository.js';
import type { Comment } from './local-github.js';
import { calls, pullRequest } from './pull-request.js';

async function published(source: string) {
  const pull = await pullRequest({ 'a.js': source });
  await pull.publish();
  const marks = () =>
    Object.fromEntries(readMarks(pull).map(({ code, word, reason }) => [code, [word, reason].join(' ').trim()]));
  return { ...pull, marks, threads: [...pull.github.lineComments] as [Comment, Comment, Comment, Comment] };
}

it('reads thumbs and replies, from people with write access only', async () => {
  const { github, sync, marks, threads, stored } = await published(calls(4));
  for (const login of ['rea', 'stranger']) github.react(threads[0], login, '-1');
  github.react(threads[0], 'wes', '+1');
  github.react(threads[1], 'ada', '-1');
  github.reply(threads[2], 'wes', 'Hm.\r\n/Waylay unproductive: only for support\r\n');
  github.reply(threads[3], 'stranger', '/waylay unproductive trust me');
  github.react(threads[3], 'wes', 'heart');

  expect((await sync()).withoutAccess).toEqual(new Set(['rea', 'stranger']));
  expect(marks()).toEqual({
    'pay(a0);': 'productive',
    'pay(a1);': 'unproductive',
    'pay(a2);': 'unproductive only for support',
  });
  const before = stored('marks');
  expect([(await sync()).written, stored('marks')]).toEqual([[], before]);

  github.reactions.delete(threads[1].id);
  github.reply(threads[2], 'wes', '/waylay productive');
  expect((await sync()).withdrawn).toHaveLength(1);
  expect(marks()).toEqual({ 'pay(a0);': 'productive', 'pay(a2);': 'productive' });
});

it('keeps a productive mark from elsewhere', async () => {
  const { github, sync, marks, threads, value } = await published(calls(1));
  await value('a.js:1');
  github.react(threads[0], 'ada', '-1');
  expect((await sync()).kept).toHaveLength(1);
  expect(marks()).toEqual({ 'pay(a0);': 'productive' });
});

it('learns from threads whose lines have gone since', async () => {
  const jots = "import { jot } from 'jot';\n";
  const { github, sync, threads, commit, learn, takenBy } = await published(jots + calls(2, 'jot'));
  for (const thread of threads) github.react(thread, 'wes', '-1');
  commit({ 'a.js': `${jots}jot(later);\n` });
  await sync();
  await learn();
  expect(await takenBy('learned')).toEqual(['a.js:2']);
});

it("ignores a thread that an outsider made to look like waylay's", async () => {
  const { github, sync, marks, threads } = await published(calls(1));
  threads[0].user = { login: 'stranger', type: 'User' };
  github.react(threads[0], 'wes', '-1');
  await sync();
  expect(marks()).toEqual({});
});

it.each([
  [['wes /waylay unproductive', 'ada /waylay productive'], 'productive'],
  [['ada /waylay productive', 'wes /waylay unproductive'], 'productive'],
  [['ada /waylay productive', 'ada /waylay unproductive'], 'unproductive'],
  [['ada /waylay unproductive', 'ada /waylay withdraw'], undefined],
  [['ada > /waylay unproductive', 'ada ```\n/waylay unproductive\n```', 'ada Try `/waylay unproductive`'], undefined],
])('of the replies %j, makes %s', (said, word) => {
  const replies = said.map((text, id) => ({
    id,
    user: { login: text.slice(0, 3) },
    body: text.slice(4),
    created_at: `202${id}`,
  }));
  expect(decidingVote(votesOf([], replies))?.word).toBe(word);
});

describe('the address', () => {
  afterEach(() => vi.unstubAllEnvs());

  async function addressWith(env: Record<string, string>, remote = 'git@github.com:acme/shop.git') {
    const repository = createRepository({ 'event.json': '{ "pull_request": { "number": 12 } }' });
    repository.git('remote', 'add', 'origin', remote);
    const blank = { GH_TOKEN: '', GITHUB_API_URL: '', GITHUB_REPOSITORY: '', GITHUB_REF: '' };
    const usual = { GITHUB_TOKEN: 'secret', GITHUB_EVENT_PATH: `${repository.dir}/event.json` };
    for (const [name, value] of Object.entries({ ...blank, ...usual, ...env })) vi.stubEnv(name, value);
    return findAddress(await repository.open(), {});
  }

  it('comes from the remote and the event', async () => {
    expect(await addressWith({})).toMatchObject({ owner: 'acme', repo: 'shop', pull: 12 });
  });

  it('needs a token, and a remote on the same GitHub', async () => {
    await expect(addressWith({ GITHUB_TOKEN: '' })).rejects.toThrow('There is no GitHub token.');
    await expect(addressWith({}, 'https://example.com/acme/shop')).rejects.toThrow('repository is not known');
  });
});
