// The project's test script is run by the real shell, up to its last call of a runner.
import { once } from 'node:events';
import { chmodSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { type Files, longTest, makeProject, scratchFolder, start, writeFiles } from '../support/index.js';
import { built, onBench, outcomes } from './bench.js';

const { freePort } = await built<typeof import('../../src/twin/network.js')>('twin/network.js');

vi.stubEnv('DB', 'development');

const journey = (name: string, body = '') => `
import { appendFileSync } from 'node:fs';
import { basename } from 'node:path';
import { test } from 'node:test';
test('${name}', async () => {
  ${body}
  const where = process.cwd().endsWith('/copy') ? '' : ' in ' + basename(process.cwd());
  appendFileSync(process.env.LOG, '${name} DB=' + process.env.DB + where + '\\n');
});`;

const common = {
  'a/a.test.js': journey('a'),
  'b/b.test.js': journey('b'),
  'test.env': 'DB=test\n',
  'say.sh': '#!/bin/sh\necho "$*" >> "$LOG"\n',
  'say.js': "import fs from 'node:fs'; fs.appendFileSync(process.env.LOG, process.argv[2] + '\\n');",
};

/** Each step and each journey writes a line to a log outside the project. */
function projectWith(scripts: Record<string, string>, files: Files = {}, config: object = {}, manifest = {}) {
  const outside = scratchFolder('log');
  writeFiles(outside, { log: '' });
  const dir = makeProject({
    ...common,
    'package.json': JSON.stringify({ type: 'module', scripts, ...manifest }),
    'waylay.config.json': JSON.stringify({ ...config, env: { LOG: join(outside, 'log') } }),
    ...files,
  });
  for (const name of Object.keys({ ...common, ...files })) if (name.endsWith('.sh')) chmodSync(join(dir, name), 0o755);
  return { dir, log: () => readFileSync(join(outside, 'log'), 'utf8').split('\n').slice(0, -1) };
}

async function logOf(...project: Parameters<typeof projectWith>): Promise<string[]> {
  const { dir, log } = projectWith(...project);
  await onBench(dir, [], ({ map }) => expect(map.startFailure).toBeUndefined());
  return log();
}

describe('the runner gets the folder, arguments and variables that the shell gives it', () => {
  test.each([
    ['set -a; . ./test.env; set +a; node --test 2>/dev/null a # b', ['a DB=test']],
    ['export $(cat test.env | xargs) && cd b && NODE_OPTIONS=--no-warnings node --test', ['b DB=test in b']],
    ['unset DB; ./with.sh node --test a && DB=x sh -c "node --test b"', ['a DB=wrapped', 'b DB=x']],
    ['for part in b a; do DB=$part node --test $part; done; ./say.sh deploy', ['b DB=b', 'a DB=a']],
    ['if [ "$DB" = x ]; then node --test a; else env -u DB node --test b; fi; ./say.sh deploy', ['b DB=undefined']],
    ['node spawn.js', ['a DB=spawned']],
  ])('%s', async (script, log) => {
    const files = {
      'with.sh': '#!/bin/sh\nexport DB=wrapped\nexec "$@"\n',
      'spawn.js': `import { execSync, spawnSync } from 'node:child_process';
        spawnSync(process.execPath, ['--test', 'a'], { env: { LOG: process.env.LOG, DB: 'spawned' } });
        execSync('./say.sh deploy');`,
    };
    expect(await logOf({ test: script }, files)).toEqual(log);
  });

  test('with "args" in the config, it still gets the variables', async () => {
    expect(await logOf({ test: 'env $(cat test.env) node --test a' }, {}, { args: ['b'] })).toEqual(['b DB=test']);
  });

  test('in each package of a workspace, with nothing that follows its tests', async () => {
    const member = (name: string) =>
      JSON.stringify({
        name,
        type: 'module',
        scripts: { test: `DB=${name} node --test && ../say.sh upload`, posttest: '../say.sh post' },
      });
    const files = { 'a/package.json': member('a'), 'b/package.json': member('b') };
    const { dir, log } = projectWith(
      { test: 'npm test --workspaces && ./say.sh deploy' },
      files,
      {},
      { workspaces: ['a', 'b'] },
    );
    await onBench(dir, [], ({ map }) => {
      expect(map.runs.map(({ journey }) => journey.file)).toEqual(['a/a.test.js', 'b/b.test.js']);
    });
    expect(log()).toEqual(['a DB=a in a', 'b DB=b in b']);
  });
});

test('builds run once, the rest of the start-up for each fresh twin, and checks and what follows the tests never', async () => {
  const { dir, log } = projectWith(
    {
      lint: 'node say.js lint',
      build: 'node say.js build && echo 1 > built',
      pretest: 'npm run -s lint && npm run -s build && node say.js seed',
      test: './ci.sh',
      posttest: './say.sh post',
    },
    {
      'ci.sh': `#!/bin/sh\ntrap './say.sh trap' EXIT\nrun() {\n  node --test "$@"\n}\nrun a\n./say.sh deploy\n`,
      'a/a.test.js': journey('a', "(await import('node:fs')).readFileSync('built');"),
    },
  );
  await onBench(dir, [], async ({ attempt, dir: copy }) => {
    expect(log()).toEqual(['build', 'seed', 'seed', 'a DB=development']);
    expect(outcomes(await attempt({}))).toEqual(['a passed']);
    for (const file of ['package.json', 'ci.sh'])
      expect(readFileSync(join(copy, file), 'utf8')).toBe(readFileSync(join(dir, file), 'utf8'));
  });
  expect(log().slice(4)).toEqual(['seed', 'a DB=development']);
});

test("a server that the script leaves running is the twin's, even where the user's own holds its port", async () => {
  let visits = 0;
  const own = createServer((_, response) => response.end(`user ${visits++}`)).listen(0);
  await once(own, 'listening');
  const { port } = own.address() as AddressInfo;
  const { dir } = projectWith(
    { test: 'node server.js & until [ -e ready ]; do sleep 0.05; done; node --test a; kill $!' },
    {
      'server.js': `import fs from 'node:fs'; import http from 'node:http'; let count = 0;
        http.createServer((_, response) => response.end('twin ' + ++count)).listen(${port}, () => fs.writeFileSync('ready', ''));`,
      'a/a.test.js': journey(
        'a',
        `if (await (await fetch('http://localhost:${port}')).text() !== 'twin 1') throw new Error('Not a fresh twin');`,
      ),
    },
  );
  await onBench(dir, [], async ({ map, attempt }) => {
    expect([...outcomes(map), ...outcomes(await attempt({}))]).toEqual(['a passed', 'a passed']);
  }).finally(() => own.close());
  expect(visits).toBe(0);
});

test("a seed that does not wait for the script's own server never reaches the user's", async () => {
  const port = await freePort();
  const { dir } = projectWith(
    { test: 'node server.js late & node seed.js && node --test a' },
    {
      'server.js': `import http from 'node:http';
        const server = http.createServer((_, response) => response.end(console.log('seeded')));
        setTimeout(() => server.listen(${port}, () => console.log('listening')), process.argv[2] ? 1500 : 0);`,
      'seed.js': `while (!(await fetch('http://localhost:${port}').catch(() => {}))) await new Promise((next) => setTimeout(next, 50));`,
    },
  );
  const own = start(dir, process.execPath, ['server.js']);
  await own.printed(/listening/);
  await onBench(dir, [], async ({ map }) => expect(outcomes(map)).toEqual(['a passed'])).finally(() =>
    own.child.kill(),
  );
  expect((await own.finished).output).toBe('listening\n');
});

longTest("Playwright and its server get the script's folder and variables, and each call is a suite", async () => {
  const port = await freePort();
  const { dir, log } = projectWith(
    { 'test:e2e': 'export DB=test && cd web && playwright test --grep one && playwright test && ../say.sh deploy' },
    {
      'web/server.js': `import http from 'node:http'; http.createServer((_, response) => response.end(process.env.DB)).listen(${port});`,
      'web/playwright.config.js': `export default { webServer: { command: 'node server.js', port: ${port} } };`,
      'web/shop.spec.js': `import fs from 'node:fs'; import { expect, test } from '@playwright/test';
        for (const title of ['one', 'two']) test(title, async ({ request }) => {
          expect([await (await request.get('http://localhost:${port}')).text(), process.env.DB]).toEqual(['test', 'test']);
          expect(fs.existsSync('server.js')).toBe(true);
        });`,
    },
  );
  await onBench(dir, [], ({ map }) => {
    expect(outcomes(map)).toEqual(['one passed', 'one passed', 'two passed']);
    expect(new Set(map.runs.map(({ journey }) => journey.id)).size).toBe(3);
    expect(map.runs[0].journey.file).toBe('web/shop.spec.js');
  });
  expect(log()).toEqual([]);
});

test('an unknown check that rejects instrumented code does not keep the suite from running', async () => {
  const { dir } = projectWith(
    { test: 'node check.js && node --test a' },
    { 'app.js': '', 'check.js': "import fs from 'node:fs'; process.exit(fs.statSync('app.js').size > 0 ? 1 : 0);" },
  );
  await onBench(dir, [{ path: 'app.js', code: '// Instrumented', source: '' }], ({ map, warnings }) => {
    expect(outcomes(map)).toEqual(['a passed']);
    expect([...warnings]).toEqual([expect.stringContaining('ran only once')]);
  });
});

describe('is refused before anything acts', () => {
  const remote = { 'remote.env': 'DATABASE_URL=postgres://shop@db.example.invalid/shop\n' };
  const sourced = 'set -a; . ./remote.env; set +a';
  test.each([
    [`${sourced}; node say.js migrate; node --test`, /DATABASE_URL .*db\.example\.invalid/],
    [`${sourced}; perl -e 'system("./say.sh migrate")'; node --test`, /DATABASE_URL .*db\.example\.invalid/],
    [`${sourced}; node --test`, /DATABASE_URL .*db\.example\.invalid/],
    ['[ -n "$NEVER" ] && node --test; ./say.sh deploy', /"test" script ended without a call of the node runner/],
    ['cd "$(dirname "$LOG")" && node --test', /outside the twin/],
    ['. ./missing.env && node --test', /"test" script ended with status \d+ before its tests:\n.*missing\.env/],
  ])('%s', async (script, message) => {
    const { dir, log } = projectWith({ test: script }, remote);
    await expect(onBench(dir, [], () => {})).rejects.toMatchObject({
      message: expect.stringMatching(message),
      exitStatus: 2,
    });
    expect(log()).toEqual([]);
  });
});
