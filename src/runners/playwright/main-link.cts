// Inside Playwright's main process: its end of the message channel to waylay.
import type { ConfigFacts, MainCommands, MainMessage } from './protocol.cjs';

export function send(message: MainMessage): void {
  process.send?.(message);
}

export function receive<Kind extends keyof MainCommands>(): Promise<MainCommands[Kind]> {
  return new Promise((resolve) => process.once('message', resolve));
}

/** Waits while the twin starts the servers that Playwright would start now. */
export async function awaitServers(config?: ConfigFacts): Promise<void> {
  send({ kind: 'paused', config, env: { ...process.env } });
  Object.assign(process.env, (await receive<'resume'>()).env);
}

/** A regular expression as JSON can carry it. */
export function patternOf(pattern: RegExp | undefined): { source: string; flags: string } | undefined {
  return pattern && { source: pattern.source, flags: pattern.flags };
}
