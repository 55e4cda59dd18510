// A line that only the build reads has no probe, and still gets the verdict of the whole suite.
import { expect, test } from 'vitest';
import { makeProject, readReport, waylay } from '../support/index.js';
import { verdictsOf } from '../support/sums.js';

const middleware = `export const config = { matcher: [
  '/account',
  '/orders',
] };
`;

/** As Next.js does, the build takes the paths from the file's text, and refuses what is not spelt out. */
const build = `import { readFileSync, writeFileSync } from 'node:fs';
const [, paths] = /matcher: (\\[[^\\]]*\\])/.exec(readFileSync('middleware.js', 'utf8'));
writeFileSync('guarded.json', JSON.stringify(JSON.parse(paths.replaceAll("'", '"').replace(/,\\s*\\]/, ']'))));
`;

const app = `import { readFileSync } from 'node:fs';
export const statusOf = (path) => (JSON.parse(readFileSync('guarded.json')).includes(path) ? 401 : 200);
`;

const journeys = `import assert from 'node:assert';
import { test } from 'node:test';
import { statusOf } from './app.js';
test('the home page is open', () => assert.equal(statusOf('/'), 200));
test('the account is guarded', () => assert.equal(statusOf('/account'), 401));
`;

test('a path that a middleware loses is killed or survives, though no journey loads its file', async () => {
  const project = makeProject(
    { 'middleware.js': middleware },
    {
      'app.js': app,
      'app.test.js': journeys,
      'build.js': build,
      'waylay.config.json': JSON.stringify({ build: 'node build.js' }),
    },
  );
  const { status, output } = await waylay(project, ['run', '--base', 'main']);
  expect(status, output).toBe(0);
  expect(verdictsOf(readReport(project))).toEqual(['2 killed', '3 survived']);
});
