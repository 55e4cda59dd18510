import { marked } from 'marked';
import { describe, expect, it } from 'vitest';
import { writeReports } from '../../src/report/write.js';
import { killedBy } from '../report/samples.js';
import { waylay } from '../support/index.js';
import { calls, judge, pullRequest } from './pull-request.js';

it('posts one review and one summary, nothing twice, and news of a kill once', async () => {
  const { github, publish, places, dir, commit } = await pullRequest({ 'a.js': calls(5) });
  for (const text of ['Nice.', 'Ship it.', 'Wait.']) github.comment('wes', text);
  expect(await publish()).toEqual({ comments: 5, replies: 0, summary: 'posted', notes: [] });
  expect(places()).toEqual([1, 2, 3, 4, 5].map((line) => `a.js:${line}`));
  expect(github.lineComments[0]?.body).toMatch(/```diff\n- pay\(a0\);\n/);
  expect(await publish()).toMatchObject({ comments: 0, replies: 0, summary: 'unchanged' });

  commit({ 'a.js': `// Moved down.\n${calls(5)}` });
  const better = await judge(dir, { 'a.js:6': killedBy('j-total') });
  expect(await publish(better)).toMatchObject({ comments: 0, replies: 1, summary: 'updated' });
  expect(github.lineComments.at(-1)).toMatchObject({
    in_reply_to_id: github.lineComments[4]?.id,
    body: expect.stringMatching(/now killed.*shows the total/),
  });
  expect(await publish(better)).toMatchObject({ replies: 0 });
  await publish();
  expect(github.lineComments.at(-1)?.body).toContain('survives again');
  expect([github.reviews, github.comments.length]).toEqual([1, 4]);
});

it("gives each survivor's address in the page, as a link once it is told where the page is", async () => {
  const { github, publish, dir, env, mutants, commit } = await pullRequest({ 'a.js': calls(1) });
  await publish();
  commit({ 'a.js': calls(2) });
  const [first, second] = await mutants();
  expect(github.lineComments[0]?.body).toContain(`\`report.html#mutant-${first?.id}\``);

  await writeReports({ dir }, await judge(dir));
  const publishWith = (url: string) => waylay(dir, ['github', 'publish', '--pr', '7', '--report-url', url], { env });
  expect(await publishWith('report.html')).toMatchObject({ status: 2, output: expect.stringContaining('starts with') });
  expect(await publishWith('https://reports.example/pr (7)/report.html')).toMatchObject({ status: 0 });
  for (const { body } of [github.lineComments[1], github.comments[0]]) {
    expect(marked.parse(body)).toContain(`href="https://reports.example/pr%20(7)/report.html#mutant-${second?.id}"`);
  }
});

it('keeps to 7 comments for each changed file, shares them among the files, and says so', async () => {
  const { publish, places, github } = await pullRequest({ 'a.js': calls(20), 'b.js': calls(3) });
  expect((await publish()).comments).toBe(14);
  expect(places().filter((place) => place.startsWith('b.js'))).toHaveLength(3);
  expect(github.comments[0]?.body).toContain('No comment on 9 survivors past the cap');
  expect((await publish()).comments).toBe(0);
});

it('leaves lines outside the diff to the summary, in a project below the top', async () => {
  const base = { 'web/package.json': '{}', 'web/a.js': calls(9) };
  const { publish, places } = await pullRequest({ 'web/a.js': `${calls(9)}ship(b);\n` }, base, 'web');
  expect((await publish()).notes).toEqual(["No comment on 6 survivors outside the pull request's diff."]);
  expect(places()).toEqual([7, 8, 9, 10].map((line) => `web/a.js:${line}`));
});

it('finds the lines again where the run was on a merge commit', async () => {
  const { publish, places, dir, write } = await pullRequest({ 'a.js': calls(2) });
  write({ 'a.js': `// From main.\n${calls(2)}` });
  await publish(await judge(dir));
  expect(places()).toEqual(['a.js:1', 'a.js:2']);
});

it("keeps a user's code as code, and each comment within GitHub's limit", async () => {
  const odd = 'say(`\n\\`\\`\\`\n`, "```suggestion --> @ada <img src=x>");\n';
  const long = Array.from({ length: 300 }, (_, n) => `pay(a${n}, '${'é'.repeat(300)}');\n`).join('');
  const { publish, github, git, write } = await pullRequest({
    'a.js': odd,
    'b.js': `f('${'x'.repeat(70_000)}');\n${long}`,
  });
  write({
    '.waylay/out/evidence.json': JSON.stringify({ commit: git('rev-parse', 'HEAD') }),
    '.waylay/out/evidence.md': 'A paragraph of evidence.\n\n'.repeat(5000),
  });
  expect(await publish()).toMatchObject({ comments: 14, summary: 'posted' });
  expect(github.comments[0]?.body).toMatch(/The rest is in .*report\.html[\s\S]*The rest is in .*evidence\.md/);
  const shown = github.lineComments.map(({ body }) => marked.parse(body)).join('');
  expect(shown).toContain('```suggestion --&gt; @ada &lt;img');
  expect(new Set(shown.match(/language-\w+|<img/g))).toEqual(new Set(['language-diff']));
});

it('carries the evidence of this commit, and of no other', async () => {
  const { publish, github, git, write, commit } = await pullRequest({ 'a.js': calls(1) });
  write({
    '.waylay/out/evidence.json': JSON.stringify({ commit: git('rev-parse', 'HEAD') }),
    '.waylay/out/evidence.md': '## Journey evidence\n',
  });
  await publish();
  expect(github.comments[0]?.body).toContain('## Journey evidence');
  commit();
  await publish();
  expect(github.comments[0]?.body).not.toContain('## Journey evidence');
});

it("does not take an outsider's copy of its summary for its own", async () => {
  const { publish, github } = await pullRequest({ 'a.js': calls(1) });
  await publish();
  github.comment('rea', github.comments.pop()?.body ?? '');
  expect((await publish()).summary).toBe('posted');
});

describe('when GitHub refuses', () => {
  const limit = { message: 'You have exceeded a secondary rate limit.' };

  it('waits out a short rate limit and a passing fault', async () => {
    const { publish, github, waits } = await pullRequest({ 'a.js': calls(1) });
    github.mishaps.push(
      { on: /reviews/, answer: [403, limit, { 'retry-after': '0' }] },
      { on: /files/, answer: [502, {}] },
    );
    expect(await publish()).toMatchObject({ comments: 1, summary: 'posted' });
    expect([github.reviews, waits.length]).toEqual([1, 1]);
  });

  it('gives up on a long one, and never repeats a write that may have happened', async () => {
    const { publish, github } = await pullRequest({ 'a.js': calls(1) });
    const reset = String(Math.round(Date.now() / 1000) + 3000);
    github.mishaps.push({
      on: /files/,
      answer: [403, limit, { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': reset }],
    });
    await expect(publish()).rejects.toThrow('rate limit is used up');
    github.mishaps.push({ on: /reviews/, answer: [502, { message: 'Bad gateway' }] });
    await expect(publish()).rejects.toThrow('GitHub answered 502');
    expect(github.reviews).toBe(0);
  });

  it('still posts the summary if the review is refused', async () => {
    const { publish, github } = await pullRequest({ 'a.js': calls(1) });
    github.mishaps.push({ on: /reviews/, answer: [422, { message: 'Unprocessable', documentation_url: '' }] });
    expect(await publish()).toMatchObject({
      comments: 0,
      summary: 'posted',
      notes: [expect.stringContaining('refused')],
    });
  });
});

it("as a command, finds the pull request of HEAD, and lets a fork's read-only token pass", async () => {
  const { dir, env, github } = await pullRequest({ 'a.js': calls(2) });
  await writeReports({ dir }, await judge(dir));
  github.readOnly = true;
  expect(await waylay(dir, ['github', 'publish'], { env })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('The token is read-only'),
  });
  github.readOnly = false;
  expect((await waylay(dir, ['github', 'publish'], { env })).output).toBe(
    'Pull request #7: 2 new comments, news on 0 threads, summary posted.\n',
  );
  expect(await waylay(dir, ['github', 'sync'], { env: { ...env, GITHUB_TOKEN: 'wrong' } })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/401: Bad credentials.*\nCheck that the token/),
  });
});
