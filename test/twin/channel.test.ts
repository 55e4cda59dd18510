// The channel takes reports only from this machine, and only from those who hold its secret.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import type * as source from '../../src/twin/channel.js';
import { repository, scratchFolder } from '../support/index.js';

// The preload that it hands to processes is only there in the build.
const { Channel }: typeof source = await import(pathToFileURL(join(repository, 'dist/src/twin/channel.js')).href);

async function openChannel() {
  const runDir = scratchFolder('run');
  const channel = await Channel.open(join(runDir, 'channel'), { runDir, ports: {} });
  onTestFinished(() => channel.close());
  return channel;
}

test('a report without the secret of this run is refused', async () => {
  const [channel, other] = [await openChannel(), await openChannel()];
  const { origin, hostname, pathname, port } = new URL(channel.header.url);
  const event = { kind: 'hit', site: 1, realm: 'web-worker' };
  const post = async (url: string) => (await fetch(url, { method: 'POST', body: JSON.stringify(event) })).status;

  expect([await post(origin), await post(origin + new URL(other.header.url).pathname)]).toEqual([403, 403]);
  expect(channel.take()).toEqual([]);
  expect(await post(origin + pathname)).toBe(204);
  expect(channel.take()).toEqual([event]);

  expect(hostname).toBe('127.0.0.1');
  await expect(post(`http://[::1]:${port}${pathname}`)).rejects.toThrow();
  expect(statSync(channel.dir).mode & 0o077).toBe(0);
});

test('a process whose mutant eats memory outside the heap is ended', async () => {
  const channel = await openChannel();
  channel.switchTo(7);
  const loop = 'const all = []; while (__waylay(7) && all.length < 4000) all.push(Buffer.alloc(2 ** 20));';
  const { status, stderr } = spawnSync(process.execPath, ['--require', channel.header.preload, '-e', loop]);
  expect({ status, said: String(stderr) }).toEqual({ status: 134, said: expect.stringContaining('2 GB') });
});
