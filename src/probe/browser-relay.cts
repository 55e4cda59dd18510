// A browser cannot note whom its connections serve. So while requests are tagged, they go through the process that drives it.
import events = require('node:events');
import fs = require('node:fs');
import net = require('node:net');
import path = require('node:path');

import { channelFiles } from './events.cjs';
import type { Link } from './link.cjs';

// Taken before it is wrapped: a relay is no server of the app's.
const { listen } = net.Server.prototype;

/** Opens a relay to each fixed port that the twin serves, and gives the rules that send Chromium there. */
export async function relayRules(link: Link): Promise<string[]> {
  const reported = fs.readFileSync(path.join(link.dir, channelFiles.events), 'utf8');
  const ports = new Set([...reported.matchAll(/"kind":"listen","port":(\d+)/g)].map(([, port]) => Number(port)));
  const targets = [...ports].flatMap((port) => ['localhost', '127.0.0.1'].map((host) => ({ host, port })));
  return Promise.all(targets.map(async (to) => `MAP ${to.host}:${to.port} 127.0.0.1:${await openRelay(to)}`));
}

async function openRelay(to: { host: string; port: number }): Promise<number> {
  const options = { allowHalfOpen: true, noDelay: true };
  const relay = net.createServer(options, (browser) => {
    const server = net.connect({ ...options, ...to });
    for (const [one, other] of [
      [browser, server],
      [server, browser],
    ] as const)
      one
        .unref()
        .on('error', () => other.destroy())
        .pipe(other);
  });
  await events.once(listen.call(relay, { port: 0, host: '127.0.0.1' }).unref(), 'listening');
  return (relay.address() as net.AddressInfo).port;
}
