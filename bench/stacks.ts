// Installs each project of fixtures/stacks, runs waylay on its pull request, and compares the verdicts with its comments.
//
//   npm run test:stacks [-- NAME…]
import { deepStrictEqual, strictEqual } from 'node:assert';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expectedVerdicts, reportedVerdicts } from '../test/support/expectations.js';
import { fixtureFolder } from '../test/support/locations.js';
import { online, shell } from '../test/support/processes.js';
import { checkOut } from '../test/support/projects.js';
import { scratchFolder } from '../test/support/scratch.js';
import { readReport, waylay } from '../test/support/waylay.js';

const named = process.argv.slice(2);
const tools = scratchFolder('tools');
const options = { env: { ...online.env, PATH: `${join(tools, 'node_modules/.bin')}:${process.env.PATH}` } };

for (const name of named.length > 0 ? named : readdirSync(fixtureFolder('stacks'))) {
  const project = checkOut(`stacks/${name}`);
  const expected = expectedVerdicts(project);
  rmSync(join(project, 'node_modules'), { recursive: true });
  const install = existsSync(join(project, 'pnpm-workspace.yaml'))
    ? `npm install --prefix "${tools}" pnpm@9 && pnpm install && pnpm build`
    : 'npm install --no-audit --no-fund';
  const installed = await shell(project, install, options);
  strictEqual(installed.status, 0, installed.output);

  const { status, output } = await waylay(project, ['run', '--base', 'main'], options);
  strictEqual(status, 0, output);
  deepStrictEqual(reportedVerdicts(readReport(project)), expected, output);
  console.log(`${name}: all ${Object.keys(expected).length} verdicts are as expected.`);
}
