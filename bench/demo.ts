// Finds a hole in the shop's pull request and closes it, in a folder that is kept for looking round afterwards.
import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, mkdtempSync, realpathSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { git } from '../test/support/git.js';
import { cli, repository } from '../test/support/locations.js';
import { checkOut } from '../test/support/projects.js';

const shop = checkOut('shop', realpathSync(mkdtempSync(join(tmpdir(), 'waylay-demo-'))));

// As if installed, so that the `npx waylay` commands in the output work there.
chmodSync(cli, 0o755);
symlinkSync(repository, join(shop, 'node_modules/waylay'));
symlinkSync(cli, join(shop, 'node_modules/.bin/waylay'));

function waylay(...args: string[]): number {
  console.log(`\n$ npx waylay ${args.join(' ')}\n`);
  return spawnSync(process.execPath, [cli, ...args], { cwd: shop, stdio: 'inherit' }).status ?? 1;
}

console.log(`\nA small shop, with a pull request: ${git(shop, 'diff', '--shortstat', 'main')}`);
const status = waylay('run', '--base', 'main', ...process.argv.slice(2)) || waylay('suggest', '--write');

const reports = join(shop, '.waylay/out');
if (existsSync(join(reports, 'report.html'))) console.log(`\nThe reports are in ${reports}: start with report.html.`);
console.log(`
To try other commands on the shop:

  cd ${shop}
  export CHROMIUM_PATH='${process.env.CHROMIUM_PATH}'
  npx waylay --help
`);
process.exitCode = status;
