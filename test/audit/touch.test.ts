// Which journeys a change touches.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { affectedSince } from '../../src/audit/affected-journeys.js';
import { openProject } from '../../src/project/project.js';
import { git, makeProject, writeFiles } from '../support/index.js';

const base = {
  'src/app.js': 'export const one = 1;\n',
  'e2e/cart.spec.ts': "import { pay } from './pages/cart.js';\nimport { one } from '../src/app.js';\n",
  'e2e/pages/cart.ts': "export * from './base';\n",
  'e2e/pages/base/index.ts': "import rates from '../../rates.json';\n",
  'e2e/rates.json': '{}\n',
  'e2e/home.spec.ts': "import { test } from '@playwright/test';\n",
  'e2e/alias.spec.ts': "import { pay } from '@pages/cart';\n",
  'e2e/global-setup.ts': 'export default () => {};\n',
  '.maestro/buy.yaml': 'appId: a\n---\n- runFlow: parts/pay.yaml\n',
  '.maestro/parts/pay.yaml': 'appId: a\n---\n- tapOn: Pay\n',
};
const journeys = ['e2e/cart.spec.ts', 'e2e/home.spec.ts', 'e2e/alias.spec.ts', '.maestro/buy.yaml'];
let project: string;

beforeAll(() => {
  project = makeProject({}, base);
});

async function touchedBy(change: () => void) {
  git(project, 'reset', '--hard');
  git(project, 'clean', '--force', '-d');
  change();
  return [...(await affectedSince(await openProject(project), 'main')).among(journeys)];
}

test.each([
  ['e2e/home.spec.ts', ['e2e/home.spec.ts']],
  ['e2e/pages/base/index.ts', ['e2e/cart.spec.ts', 'e2e/alias.spec.ts']],
  ['e2e/rates.json', ['e2e/cart.spec.ts', 'e2e/alias.spec.ts']],
  ['.maestro/parts/pay.yaml', ['.maestro/buy.yaml']],
  ['e2e/global-setup.ts', journeys],
  ['e2e/home.spec.ts-snapshots/home.png', journeys],
  ['playwright.config.ts', journeys],
  ['e2e/new.spec.ts', []],
  ['src/app.js', []],
  ['e2e/README.md', []],
])('an edit of %s touches %j', async (path, touched) => {
  const text = `${base[path as keyof typeof base] ?? ''}\n`;
  expect(await touchedBy(() => writeFiles(project, { [path]: text }))).toEqual(touched);
});

test('a journey whose file is deleted is touched', async () => {
  expect(await touchedBy(() => rmSync(join(project, 'e2e/home.spec.ts')))).toEqual(['e2e/home.spec.ts']);
});
