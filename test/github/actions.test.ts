import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, it, vi } from 'vitest';
import { inActions } from '../../src/github/actions.js';
import { createRepository } from '../project/repository.js';
import { reportSaying, shop } from '../report/samples.js';
import { waylay } from '../support/index.js';

const repository = createRepository({ 'web/package.json': '{}' });
const project = await repository.open('web');

function underActions(value: string) {
  vi.stubEnv('GITHUB_ACTIONS', value);
  vi.stubEnv('GITHUB_STEP_SUMMARY', '');
}

afterEach(() => vi.unstubAllEnvs());

it('changes nothing outside GitHub Actions', () => {
  underActions('');
  expect(inActions(project, shop, 'shown')).toBe('shown');
});

it('annotates survivors and unreached lines, by their paths in the repository', () => {
  underActions('true');
  expect(inActions(project, shop, 'shown').match(/^::\w+ file=[^,]+,line=\d+/gm)).toEqual([
    '::warning file=web/src/cart.ts,line=6',
    '::warning file=web/web/checkout.ts,line=3',
    '::notice file=web/src/cart.ts,line=11',
  ]);
});

it("lets no user's text become a command", () => {
  underActions('true');
  const text = 'a,b=c::d%0A\n::error::e';
  const [stop = '', ...rest] = inActions(project, reportSaying(text), text).split('\n');
  const obeyed = rest.slice(rest.indexOf(`::${stop.replace('::stop-commands::', '')}::`) + 1);
  expect(obeyed.map((line) => line.match(/^::(\w+) (file=[^,:]+,line=1,)?title=[^,:]+::/)?.[1])).toEqual([
    'error',
    'warning',
    'notice',
  ]);
});

it('writes the step summary from `run`, with no token', async () => {
  const env = { GITHUB_ACTIONS: 'true', GITHUB_STEP_SUMMARY: join(repository.dir, 'step.md') };
  expect(await waylay(project.dir, ['run', '--base', 'main'], { env })).toMatchObject({ status: 0 });
  expect(readFileSync(env.GITHUB_STEP_SUMMARY, 'utf8')).toContain('## waylay');
});
