import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { annotationsOf } from '../../src/github/actions.js';
import { createRepository } from '../project/repository.js';
import { reportSaying, reportWith, shop, survived } from '../report/samples.js';
import { type Files, makeProject, waylay } from '../support/index.js';

const project = await createRepository({ 'web/package.json': '{}' }).open('web');

/** The names of the commands that GitHub's runner would obey in one stream. */
function obeyed(output: string): string[] {
  const names = [];
  let resume: string | undefined;
  for (const line of output.split(/\r\n?|\n/)) {
    const [, name, data] = line.match(/^\s*::([\w-]+)(?: .*?)?::(.*)/) ?? line.match(/##\[([\w-]+).*?\](.*)/) ?? [];
    if (resume) resume = name === resume ? undefined : resume;
    else if (name === 'stop-commands') resume = data;
    else if (name) names.push(name);
  }
  expect(resume).toBeUndefined();
  return names;
}

it('annotates survivors and unreached lines, by their paths in the repository', () => {
  expect(annotationsOf(project, shop).flatMap((line) => line.match(/^::\w+ file=[^,]+,line=\d+/) ?? [])).toEqual([
    '::warning file=web/src/cart.ts,line=6',
    '::warning file=web/web/checkout.ts,line=3',
    '::notice file=web/src/cart.ts,line=11',
  ]);
});

it('gives the ten warnings and ten notices that a step shows', () => {
  const report = reportWith([...Array(60).fill(survived), ...Array(12).fill({ kind: 'unreached', fileLoaded: true })]);
  const levels = obeyed(annotationsOf(project, report).join('\n'));
  expect(levels).toEqual([...Array(10).fill('warning'), ...Array(10).fill('notice')]);
});

it("lets no user's text out of an annotation", () => {
  const lines = annotationsOf(project, reportSaying('a,b=c::d%0A\n::error::e')).join('\n').split('\n');
  const levels = lines.map((line) => line.match(/^::(\w+) (file=[^,:]+,line=1,)?title=[^,:]+::/)?.[1]);
  expect(levels).toEqual(['error', 'warning', 'notice']);
});

describe('under GitHub Actions', () => {
  const env = { GITHUB_ACTIONS: 'true' };
  const source = "export const note = (a) => a + '##[add-mask]x';\n";
  const app = (more: Files = {}) =>
    makeProject(
      { 'src/a.js': source },
      {
        'package.json': '{ "type": "module", "scripts": { "test": "node --test" } }',
        'test/a.test.js': "import { test } from 'node:test'; import '../src/a.js'; test('loads', () => {});",
        ...more,
      },
    );
  async function commandsOf(dir: string, args: string[], more = {}) {
    const finished = await waylay(dir, args, { env: { ...env, ...more } });
    expect(finished.output).toContain('add-mask');
    return { ...finished, commands: [...obeyed(finished.stdout), ...obeyed(finished.stderr)] };
  }

  it("only waylay's own annotations are obeyed, and JSON and patches stay usable", async () => {
    const dir = app();
    const GITHUB_STEP_SUMMARY = join(dir, '.git/step.md');
    expect((await commandsOf(dir, ['run', '--base', 'main'], { GITHUB_STEP_SUMMARY })).commands).toEqual(['notice']);
    expect(readFileSync(GITHUB_STEP_SUMMARY, 'utf8')).toContain('## waylay');
    expect((await commandsOf(dir, ['list', '--base', 'main'])).commands).toEqual([]);
    const json = await commandsOf(dir, ['list', '--base', 'main', '--json']);
    expect([json.commands, JSON.parse(json.stdout).files['src/a.js'].source]).toEqual([[], source]);
    const patch = await commandsOf(dir, ['show', 'src/a.js:1', '--patch']);
    expect(patch.commands).toEqual([]);
    execFileSync('git', ['apply', '--check'], { cwd: dir, input: patch.stdout });
  });

  it.each(['run', 'doctor'])('%s lets neither a failing build nor a config give commands', async (command) => {
    const config = `console.log('::add-mask::a'); console.error('\\r ::add-mask::b');
      export default { build: "printf '::add-mask::c\\\\n  ::add-mask::d\\\\nsee ##[add-mask]e'; exit 1" };`;
    const { commands, output } = await commandsOf(app({ 'waylay.config.mjs': config }), [command, '--base', 'main']);
    expect(output).toContain('add-mask]e');
    expect(commands.filter((name) => name !== 'error')).toEqual([]);
  });
});

it('prints text as it is anywhere else', async () => {
  const { stdout } = await waylay(makeProject({ 'a.js': "pay('##[error]' + a);\n" }), ['list', '--base', 'main']);
  expect([stdout.includes('##[error]'), stdout.includes('::')]).toEqual([true, false]);
});
