// A real Redis server of the test's own, which keeps nothing on disk.
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { start } from './processes.js';
import { scratchFolder } from './scratch.js';

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

export async function startRedis(password: string, ...more: string[]) {
  const [port, folder] = [String(await freePort()), scratchFolder('redis')];
  const settings = ['--bind', '127.0.0.1', '--port', port, '--save', '', '--requirepass', password, ...more];
  const server = start(folder, 'redis-server', settings);
  await server.printed(/Ready to accept connections/);
  return {
    url: `redis://:${password}@127.0.0.1:${port}`,
    /** The words of the answer to a command. */
    async ask(...words: string[]): Promise<string[]> {
      const env = { REDISCLI_AUTH: password };
      const { stdout } = await start(folder, 'redis-cli', ['-p', port, ...words], { env }).finished;
      return stdout.split('\n').filter(Boolean);
    },
    async stop(): Promise<void> {
      server.child.kill();
      await server.finished;
    },
  };
}

/** Two nodes. `url` is that of the one with a single hash slot, which sends nearly every client on to `owner`. */
export async function startRedisCluster(password: string) {
  const node = async () => {
    const bus = String(await freePort());
    return { ...(await startRedis(password, '--cluster-enabled', 'yes', '--cluster-port', bus)), bus };
  };
  const [entry, owner] = [await node(), await node()];
  await entry.ask('cluster', 'addslots', '0');
  await owner.ask('cluster', 'addslotsrange', '1', '16383');
  await entry.ask('cluster', 'meet', '127.0.0.1', new URL(owner.url).port, owner.bus);
  for (const { ask } of [entry, owner]) {
    while (!(await ask('cluster', 'info'))[0]?.includes('cluster_state:ok')) await sleep(250);
  }
  return { url: entry.url, owner, stop: async () => void (await Promise.all([entry.stop(), owner.stop()])) };
}
