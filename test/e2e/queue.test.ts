// `run --queue` and `worker`, through a real Redis server.
import { once } from 'node:events';
import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { createServer } from 'node:tls';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { connect } from '../../src/scale/queue/connection.js';
import {
  linkPackages,
  readOutput,
  readReport,
  repository,
  scratchFolder,
  start,
  startWaylay,
  waylay,
  writeFiles,
} from '../support/index.js';
import type { Options, Running } from '../support/processes.js';
import { freePort, startRedis, startRedisCluster } from '../support/redis.js';
import { sums, verdictsOf, verdictsOfSums } from '../support/sums.js';

const password = 'open-sesame';
const started: Running[] = [];
let redis: Awaited<ReturnType<typeof startRedis>>;

beforeAll(async () => {
  redis = await startRedis(password);
});
afterEach(() => Promise.all(started.splice(0).map(({ child, finished }) => child.kill() && finished)));
afterAll(() => redis.stop());

function onQueue(project: string, args: string[], options?: Options, url = redis.url): Running {
  const running = startWaylay(project, [...args, '--queue', url], options);
  started.push(running);
  return running;
}

function cloneOf(project: string): string {
  const clone = scratchFolder('machine');
  cpSync(project, clone, { recursive: true, verbatimSymlinks: true });
  return clone;
}

/** In a worker that has `HOLD`, the first mutant's journey says so in that file, and then never ends. */
const hold = `if (process.env.HOLD) {
  fs.writeFileSync(process.env.HOLD, '');
  await new Promise(() => setInterval(() => {}, 1000));
}`;

test('a worker that dies in mid-trial loses no mutant, and none is counted twice', async () => {
  const project = sums(hold);
  const [one, two, held] = [cloneOf(project), cloneOf(project), join(scratchFolder('held'), 'held')];
  writeFiles(two, { 'notes.log': 'An untracked log is not source.' });
  const killedWorker = onQueue(one, ['worker'], { env: { HOLD: held } });
  const run = onQueue(project, ['run', '--base', 'main']);
  await expect.poll(() => existsSync(held), { timeout: 300_000 }).toBe(true);
  const other = onQueue(two, ['worker', '--once']);
  await other.printed(/Building and starting/);
  killedWorker.child.kill('SIGKILL');

  const { status, output } = await run.finished;
  expect(status, output).toBe(0);
  expect(verdictsOf(readReport(project))).toEqual(verdictsOfSums);
  const logged = readOutput(project, 'waylay.log').match(/"mutant":"[^"]+"/g) ?? [];
  expect([logged.length, new Set(logged).size]).toEqual([4, 4]);
  expect(output).toMatch(/has joined, with slot 0[\s\S]*has joined, with slot 1/);
  const served = await other.finished;
  expect([served.status, served.output]).toEqual([0, expect.stringContaining('tried 3 mutants')]);
  expect(output + served.output + readOutput(project, 'waylay.log')).not.toContain(password);
  const keys = async () => (await redis.ask('keys', '*')).filter((key) => !key.includes(':lease:'));
  await expect.poll(keys, { timeout: 30_000 }).toEqual([]);
});

test('no verdict comes from a worker that has other source, skips a journey or is stopped', async () => {
  const project = sums(hold);
  const [edited, unfit] = [cloneOf(project), cloneOf(project)];
  writeFiles(edited, { 'app.test.js': `${readFileSync(join(project, 'app.test.js'))}// edited\n` });
  const run = onQueue(project, ['run', '--base', 'main']);
  const refusals = await Promise.all([
    onQueue(edited, ['worker']).finished,
    onQueue(unfit, ['worker'], { env: { SKIP_LAST: '1' } }).finished,
  ]);
  expect(refusals).toMatchObject([
    { status: 2, stderr: expect.stringContaining("its source differs from the run's in app.test.js") },
    { status: 3, stderr: expect.stringContaining('"ends" passes for the run, but is skipped here') },
  ]);

  await run.printed(/takes no part/);
  await run.printed(/has stopped/);

  const held = join(scratchFolder('held'), 'held');
  const stopped = onQueue(unfit, ['worker'], { env: { HOLD: held } });
  await expect.poll(() => existsSync(held), { timeout: 300_000 }).toBe(true);
  stopped.child.kill('SIGTERM');
  expect((await stopped.finished).status).toBe(130);
  const [waiting = ''] = await redis.ask('keys', '*:wait');
  expect(await redis.ask('llen', waiting)).toEqual(['3']);

  await redis.ask('flushall');
  expect(await run.finished).toMatchObject({ status: 2, stderr: expect.stringContaining('has lost the queue') });
});

test('a cluster serves as a queue, through any of its nodes', async ({ onTestFinished }) => {
  const cluster = await startRedisCluster(password);
  onTestFinished(cluster.stop);
  const [project, url] = [sums(), `${cluster.url}#nightly`];
  const worker = onQueue(cloneOf(project), ['worker', '--once'], {}, url);
  const { status, output } = await onQueue(project, ['run', '--base', 'main'], {}, url).finished;
  expect(status, output).toBe(0);
  expect(verdictsOf(readReport(project))).toEqual(verdictsOfSums);
  expect((await worker.finished).status).toBe(0);
  expect((await cluster.owner.ask('keys', '*')).filter((key) => !key.includes(':lease:'))).toEqual([]);
});

// Which key a full server evicts is a matter of chance, so the test picks it.
test.each(['wait', 'job-2'])('a run ends once Redis has dropped its key "%s"', async (name) => {
  const run = onQueue(sums(), ['run', '--base', 'main'], {}, `${redis.url}#${name}`);
  await run.printed(/Queued/);
  const keys = () => redis.ask('keys', `*#${name}*:${name}`);
  await expect.poll(keys, { timeout: 30_000 }).toHaveLength(1);
  await redis.ask('del', ...(await keys()));
  expect(await run.finished).toMatchObject({ status: 2, stderr: expect.stringMatching(/lost the queue.*noeviction/s) });
});

test('a rediss:// server is told the name that it was called by', async () => {
  const names: string[] = [];
  const server = createServer({
    SNICallback(name, done) {
      names.push(name);
      done(new Error('no certificate'));
    },
  }).listen(0, 'localhost');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await expect(connect(`rediss://localhost:${port}`, repository)).rejects.toThrow('cannot be used');
  server.close();
  expect(names).toEqual(['localhost']);
});

test('a queue that cannot be used is refused, and its password is not shown', async () => {
  const project = sums();
  for (const [command, url, cause] of [
    ['run', `redis://:${password}@127.0.0.1:${await freePort()}`, /ECONNREFUSED/],
    ['worker', redis.url.replace(password, `${password}!`), /WRONGPASS/],
    ['worker', 'localhost:6379', /not the URL of a Redis server/],
  ] as const) {
    const { status, output } = await waylay(project, [command, '--queue', url]);
    expect([status, output]).toEqual([2, expect.stringMatching(cause)]);
    expect(output).not.toContain(password);
  }
});

test('without BullMQ, the remedy is to install it', async () => {
  const [project, installed] = [sums(), scratchFolder('installed')];
  for (const part of ['dist', 'package.json'])
    cpSync(join(repository, part), join(installed, part), { recursive: true });
  linkPackages(repository, installed);
  for (const folder of [project, installed]) rmSync(join(folder, 'node_modules/bullmq'));
  const args = [join(installed, 'dist/src/cli/main.js'), 'worker', '--queue', redis.url];
  const { status, stderr } = await start(project, process.execPath, args, { env: { NODE_PATH: undefined } }).finished;
  expect([status, stderr]).toEqual([2, expect.stringContaining('npm install --save-dev bullmq@5')]);
});

test("an audit takes its score's verdicts from the workers, and finds what it finds alone", async () => {
  const project = sums();
  const [alone, machine] = [cloneOf(project), cloneOf(project)];
  const findingsIn = (dir: string) =>
    JSON.parse(readOutput(dir, 'audit.json')).journeys.map(({ title, findings, kills }) => [
      title,
      findings,
      kills > 0,
    ]);
  await waylay(alone, ['audit']);

  const worker = onQueue(machine, ['worker', '--once']);
  const { status, output } = await onQueue(project, ['audit']).finished;
  expect(status, output).toBe(0);
  expect((await worker.finished).output).toContain('tried 3 mutants');
  expect(verdictsOf(readReport(project))).toEqual(verdictsOfSums);
  expect(findingsIn(project)).toEqual(findingsIn(alone));
  expect(findingsIn(project).flatMap(([, findings]) => findings)).toContainEqual(
    expect.objectContaining({ kind: 'no-assertion' }),
  );

  const narrowed = await onQueue(project, ['audit', 'app.test.js']).finished;
  expect(narrowed).toMatchObject({ status: 2, stderr: expect.stringContaining('judge by the whole suite') });
});
