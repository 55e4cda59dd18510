// Turns the config's `webServer` entries into servers for the twin to start.
import { resolve } from 'node:path';
import type { ServerSpec } from '../../twin/server.js';
import type { WebServer } from './protocol.cjs';

function urlOf({ url, port }: WebServer): string | undefined {
  return url ?? (port ? `http://localhost:${port}` : undefined);
}

/** Playwright does not start a server that may be reused if an earlier entry already serves its address. */
function isStarted(server: WebServer, index: number, all: readonly WebServer[]): boolean {
  const addressOf = (one: WebServer): string | undefined => urlOf(one)?.match(/:\d+/)?.[0] ?? urlOf(one);
  const address = addressOf(server);
  const isServed =
    address !== undefined && all.slice(0, index).some((one) => one.command && addressOf(one) === address);
  return Boolean(server.command) && !(server.reuseExistingServer && isServed);
}

/** `env` is what Playwright would give every server. */
export function serverSpecs(
  servers: readonly WebServer[],
  configDir: string,
  env: NodeJS.ProcessEnv,
  onCaptured: ServerSpec['onCaptured'],
): ServerSpec[] {
  return servers.filter(isStarted).map((server) => ({
    command: server.command as string,
    cwd: resolve(configDir, server.cwd ?? '.'),
    env: { ...env, ...server.env },
    urls: [urlOf(server) ?? []].flat(),
    portOnly: !server.url,
    output: server.wait,
    onCaptured,
    afterSetup: server.ofProject,
    timeoutMs: server.timeout,
    gently: server.gracefulShutdown && {
      ...server.gracefulShutdown,
      timeout: server.gracefulShutdown.timeout || 30_000,
    },
  }));
}

/** Whether a variable is captured from a server's output. Its value, such as a port, may differ at each start. */
export function capturesVariables(servers: readonly WebServer[]): boolean {
  return servers.some(({ wait }) => [wait?.stdout, wait?.stderr].some((pattern) => pattern?.source.includes('(?<')));
}
