// A twin reaches nothing outside this machine by accident. Every "outside" name here leads to a server of the test's own.
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import glob from 'fast-glob';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { onBench, outcomes } from '../runners/bench.js';
import { makeProject, scratchFolder, sum, waylay, writeFiles } from '../support/index.js';

const json = JSON.stringify;
const visits: string[] = [];
const server = createServer(({ headers, url }, response) => {
  visits.push(url?.startsWith('http') ? new URL(url).hostname : String(headers.host).replace(/:\d+$/, ''));
  response.end();
});
let visit: string;

beforeAll(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  visit = `import http from 'node:http';
const lookup = (_, { all }, done) => (all ? done(null, [{ address: '127.0.0.1', family: 4 }]) : done(null, '127.0.0.1', 4));
export const visit = (host, options) => new Promise((resolve, reject) =>
  http.get({ host, port: ${(server.address() as AddressInfo).port}, lookup, agent: false, ...options }, (response) => resolve(response.resume())).on('error', reject));
`;
});
beforeEach(() => void visits.splice(0));
afterAll(() => void server.close());

const journeys = (body: string, imports = '') =>
  `import { test } from 'node:test';\nimport { visit } from './visit.js';\n${imports}\n${body}\n`;

test('with a mutant on, a process reaches only the hosts that it reached with none', async () => {
  const project = makeProject({
    'visit.js': visit,
    'waylay.config.json': json({ runner: 'node', allowHosts: ['*.allowed.invalid'] }),
    'a.test.js': journeys(
      `const on = globalThis.__waylay;
test('pays', () => visit(on(1) ? 'live.invalid' : on(2) ? 'a.allowed.invalid' : 'sandbox.invalid').catch(() => {}));
test('mails', () => visit('127.0.0.1', { path: on(3) ? 'http://live.invalid/' : 'http://mail.invalid/' }));
test('counts', () => new Promise((resolve, reject) => {
  const socket = createSocket({ type: 'udp4', lookup: (_, __, done) => done(null, '127.0.0.1', 4) }).unref();
  socket.send('1', ${(server.address() as AddressInfo).port}, on(4) ? 'stats.invalid' : 'sandbox.invalid', (error) => (error ? reject(error) : resolve()));
}));
test('migrates', () => new Promise((resolve) => spawn('./schema-engine', { env: { URL: 'sqlserver://localhost/shop' } }).on('error', () => resolve())));
test('is new', () => visit(existsSync('../later') ? 'later.invalid' : 'sandbox.invalid'));`,
      "import { spawn } from 'node:child_process';\nimport { createSocket } from 'node:dgram';\nimport { existsSync } from 'node:fs';",
    ),
  });
  await onBench(project, [], async (bench) => {
    const hosts = bench.map.environment.flatMap((event) => (event.kind === 'host' ? event.host : []));
    expect(hosts).toEqual(['sandbox.invalid', 'mail.invalid']);
    const trial = async (site: number | undefined, title: string) => {
      visits.splice(0);
      const attempt = await bench.attempt({ site, journeys: bench.titled(title) });
      return [...outcomes(attempt), attempt.blockedHosts, ...visits];
    };
    expect(await trial(1, 'pays')).toEqual(['pays passed', ['live.invalid']]);
    expect(await trial(2, 'pays')).toEqual(['pays passed', undefined, 'a.allowed.invalid']);
    expect(await trial(3, 'pays')).toEqual(['pays passed', undefined, 'sandbox.invalid']);
    expect(await trial(3, 'mails')).toEqual(['mails failed', ['live.invalid']]);
    expect(await trial(4, 'counts')).toEqual(['counts failed', ['stats.invalid']]);
    // A native client is known by its name, since its connections cannot be seen.
    expect(bench.map.environment).toContainEqual({ kind: 'connect', port: 1433 });

    // With no mutant on, a host that is new is learnt.
    writeFiles(join(bench.dir, '..'), { later: '' });
    expect(await trial(undefined, 'is new')).toEqual(['is new passed', undefined, 'later.invalid']);
    expect(await trial(1, 'is new')).toEqual(['is new passed', undefined, 'later.invalid']);
    expect(await trial(1, 'pays')).toEqual(['pays passed', ['live.invalid']]);
  });
});

describe('a remote store', () => {
  const remote = 'DATABASE_URL=postgres://shop:made-up-word@db.invalid/shop\n';
  const local = 'DATABASE_URL=postgres://localhost/shop\n';
  const loader = `import fs from 'node:fs';
import { parseEnv } from 'node:util';
const load = (file) => Object.assign(process.env, parseEnv(fs.readFileSync(file, 'utf8')));`;

  async function runWith(code: string, files: Record<string, string> = {}) {
    const used = join(scratchFolder('outside'), 'used');
    const note = `fs.writeFileSync(${json(used)}, String(process.env.DATABASE_URL));`;
    const project = makeProject(
      { 'app.js': sum('total') },
      {
        'visit.js': visit,
        'package.json': json({ type: 'module', scripts: { test: 'node --test' } }),
        'a.test.js': journeys(`${code}\n${note}\ntest('adds', total);`, `${loader}\nimport { total } from './app.js';`),
        '.env.production': remote,
        ...files,
      },
    );
    const { status, output } = await waylay(project, ['run', '--base', 'main', '--workers', '1']);
    expect(output).not.toContain('made-up-word');
    return { status, output, used: existsSync(used) && readFileSync(used, 'utf8') };
  }

  test.each([
    ['a loader', "load('.env.production');", {}],
    ['Node, asked by code', "process.loadEnvFile('.env.production');", {}],
    [
      'Node, asked by a flag',
      "(await import('node:child_process')).execSync('node --env-file=.env.production -e 0');",
      {},
    ],
  ])('is refused before it is used, in a file that %s loads', async (_, code, files) => {
    const output = expect.stringContaining('DATABASE_URL in .env.production names a data store on db.invalid');
    expect(await runWith(code, files)).toEqual({ status: 2, output, used: false });
  });

  test('is refused, and not reached, where its address is in code', async () => {
    const output = expect.stringContaining('tried to reach a data store on cache.invalid');
    const driver = "import { visit } from '../../visit.js';\nexport default () => visit('cache.invalid');\n";
    const files = { 'vendor/node_modules/ioredis/index.mjs': driver.replace('../..', '../../..') };
    const code = "await (await import('./vendor/node_modules/ioredis/index.mjs')).default();";
    expect(await runWith(code, files)).toEqual({ status: 2, output, used: false });
    expect(visits).toEqual([]);
  });

  test('cannot be reached by a program other than Node, whose failure ends the run', async () => {
    const shell = 'set -a; . ./.env.production; echo cannot resolve ${DATABASE_URL#*@} >&2; exit 1';
    const output = expect.stringContaining('DATABASE_URL in .env.production names a data store on db.invalid');
    const code = `test('migrates', async () => (await import('node:child_process')).execSync(${json(shell)}));`;
    expect(await runWith(code)).toMatchObject({ status: 2, output });
  });

  test('is no cause for refusal where it is overridden, or where nothing loads it', async () => {
    const files = { '.env': remote, '.env.test': local };
    const ran = await runWith("load('.env');\nload('.env.test');", files);
    expect(ran).toMatchObject({ status: 0, used: expect.stringMatching(/^postgres:\/\/localhost:\d+\/shop$/) });
  });
});

test('secrets reach no output, whoever sets them and however they are printed', async () => {
  const key = ['MIIBmadeUpLineOne'.padEnd(64, 'qw'), 'MadeUpLineTwo'.padEnd(64, 'zx')];
  const project = makeProject(
    { 'app.js': `${sum('total')}export const shown = () => [2 + 3];\n` },
    {
      '.env': `SIGNING_KEY="${key.join('\\n')}"\nHOOK=http://localhost:1/hooks/madeUp0Hook0Path\n`,
      'settings/ci': 'MAIL_TOKEN=made-up-mail-token\n',
      'package.json': json({
        type: 'module',
        scripts: { test: 'PAY_SECRET=made-up-pay-word node --env-file=.env --env-file=settings/ci --test' },
      }),
      'a.test.js': `import assert from 'node:assert';
import { execSync } from 'node:child_process';
import { test } from 'node:test';
import { shown, total } from './app.js';
const { SIGNING_KEY, HOOK, MAIL_TOKEN, PAY_SECRET } = process.env;
const late = ['made', 'up', 'late', 'word'].join('-');
execSync('node -e 0', { env: { ...process.env, LATE_TOKEN: late } });
test('adds for ' + MAIL_TOKEN, () => assert.deepStrictEqual(total() === 5 ? {} : { SIGNING_KEY, HOOK, PAY_SECRET, late }, {}));
test('shows', () => assert.equal(shown()[0], 5, 'Basic ' + btoa('me:' + PAY_SECRET)));
`,
    },
  );
  const { output } = await waylay(project, ['run', '--base', 'main', '--workers', '1']);
  const written = glob
    .sync('**', { cwd: join(project, '.waylay'), absolute: true })
    .map((path) => readFileSync(path, 'utf8'))
    .join();
  expect(written).toContain('adds for [secret]');
  expect(written).toContain("late: '[secret]'");
  expect(written).toMatch(/Basic \w+\[secret\]/);
  expect(output + written).not.toMatch(/made-?up|qwqw|zxzx|bWFkZS11cC1w/i);
});
