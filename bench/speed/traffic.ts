// Peak memory and time of reading a large access log, in a process that has loaded the `graph` command.
import { execFileSync } from 'node:child_process';
import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { pathToFileURL } from 'node:url';
import { createGzip } from 'node:zlib';
import { repository } from '../../test/support/locations.js';
import { scratchFolder } from '../../test/support/scratch.js';

const linesPerChunk = 1000;

/** No line repeats an address, and half of them have a slug that does not look like an id. */
function* logOf(lines: number): Iterable<string> {
  const line = (number: number): string => {
    const slug = [...number.toString(16)].map((digit) => 'ghijklmnopqrstuv'[Number.parseInt(digit, 16)]).join('');
    const address = [`/orders/${number}`, `/blog/a-post-about-${slug}`, `/search?q=${slug}`, `/${slug}/profile`][
      number % 4
    ];
    return `203.0.113.${number % 256} - - [10/Oct/2025:13:55:36 +0000] "GET ${address} HTTP/1.1" 200 512 "-" "Mozilla/5.0"\n`;
  };
  for (let first = 0; first < lines; first += linesPerChunk)
    yield Array.from({ length: Math.min(linesPerChunk, lines - first) }, (_, index) => line(first + index)).join('');
}

export async function trafficMemory({ lines }: { lines: number }): Promise<void> {
  const dir = scratchFolder('traffic');
  await pipeline(logOf(lines), createGzip({ level: 1 }), createWriteStream(join(dir, 'access.log.gz')));
  const built = pathToFileURL(join(repository, 'dist/src'));
  const script = `await import('${built}/cli/commands/graph.js');
    const { routes } = await (await import('${built}/traffic/traffic.js')).readTraffic('.', ['access.log.gz']);
    const views = [...routes.values()].reduce((sum, { views }) => sum + views, 0);
    console.log(JSON.stringify({ views, seconds: process.uptime(), kib: process.resourceUsage().maxRSS }));`;
  const output = execFileSync(process.execPath, ['--input-type=module', '--eval', script], { cwd: dir });
  const { views, seconds, kib } = JSON.parse(String(output));
  if (views !== lines) throw new Error(`${views} views were counted in ${lines} lines.`);
  console.log(`${lines} lines: ${seconds.toFixed(1)} s, ${Math.round((kib * 1024) / 1e6)} MB at the peak.`);
}
