// What waylay's own process uses. Its threads count, and the twin and the runner do not.
import { cli } from '../../test/support/locations.js';
import { start } from '../../test/support/processes.js';
import { timed } from './timing.js';

const gauge = `data:text/javascript,process.on('exit',()=>console.error('usage',JSON.stringify(process.resourceUsage())))`;

export interface OwnUsage {
  readonly seconds: number;
  readonly megabytes: number;
}

/** Times waylay with these arguments. */
export async function timedWithUsage(
  name: string,
  dir: string,
  args: readonly string[],
): Promise<Awaited<ReturnType<typeof timed>> & { readonly own: OwnUsage }> {
  const run = await timed(name, () => start(dir, process.execPath, ['--import', gauge, cli, ...args]).finished);
  const usage: NodeJS.ResourceUsage = JSON.parse(run.stderr.slice(run.stderr.lastIndexOf('usage') + 5));
  const [seconds, megabytes] = [(usage.userCPUTime + usage.systemCPUTime) / 1e6, usage.maxRSS / 1024];
  console.log(`  its own: ${seconds.toFixed(1)} s of CPU, ${megabytes.toFixed(0)} MB at the peak (target: under 500)`);
  return { ...run, own: { seconds, megabytes } };
}
