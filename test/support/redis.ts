// A real Redis server of the test's own, which keeps nothing on disk.
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { start } from './processes.js';
import { scratchFolder } from './scratch.js';

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

export async function startRedis(password: string) {
  const [port, folder] = [String(await freePort()), scratchFolder('redis')];
  const settings = ['--bind', '127.0.0.1', '--port', port, '--save', '', '--requirepass', password];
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
