// The other tests trust this folder, so it is tested too.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { MutantStatus } from 'mutation-testing-report-schema';
import { describe, expect, test } from 'vitest';
import { planChange } from '../../src/plan/plan.js';
import { findChange } from '../../src/project/changes.js';
import { openProject } from '../../src/project/project.js';
import { bruteForce, checkOut, expectedVerdicts, git, makeProject, start } from './index.js';

describe('checkOut', () => {
  test('undoes a patch to get main, and leaves the head checked out', () => {
    const shop = checkOut('shop');
    expect(git(shop, 'status', '--short', '--branch')).toBe('## change');
    expect(git(shop, 'show', 'main:server/pricing.js')).not.toContain('shippingOn');
    expect(readFileSync(join(shop, 'server/pricing.js'), 'utf8')).toContain('shippingOn');
  });

  test.each(['playwright-habits', 'traps-state', 'traps-realms', 'database'])(
    'changes only the lines of %s that expect a verdict, and each gets one mutant',
    async (name) => {
      const dir = checkOut(name);
      const places = Object.keys(expectedVerdicts(dir));
      expect(git(dir, 'diff', '--shortstat', 'main')).toMatch(
        new RegExp(`changed, ${places.length} insertions\\(\\+\\)$`),
      );

      const project = await openProject(dir);
      const { files } = await planChange(project, await findChange(project, { base: 'main' }));
      const mutated = files.flatMap(({ path, mutants }) =>
        mutants.map(({ location }) => `${path}:${location.start.line}`),
      );
      expect(mutated.sort()).toEqual(places.sort());
    },
  );
});

describe('bruteForce', () => {
  const source = 'export const looked = 1 + 2;\r\nexport const ignored = 1 + 2;\r\n';
  const suite = "import { looked } from './app.js';\nprocess.exitCode = looked === 3 ? 0 : 1;\n";
  const project = makeProject({ 'app.js': source, 'suite.js': suite });

  function claiming(...statuses: MutantStatus[]) {
    const mutants = statuses.map((status, index) => {
      const [line, column] = [index + 1, index + 25];
      const location = { start: { line, column }, end: { line, column: column + 1 } };
      return { id: String(line), mutatorName: 'arithmetic', replacement: '-', location, status };
    });
    return { report: { files: { 'app.js': { language: 'javascript', source, mutants } } } };
  }

  test('agrees with right verdicts', async () => {
    expect(await bruteForce(project, 'node suite.js', claiming('Killed', 'Survived'))).toEqual([]);
  });

  test('names wrong verdicts', async () => {
    expect(await bruteForce(project, 'node suite.js', claiming('NoCoverage', 'Timeout'))).toEqual([
      { place: 'app.js:1', replacement: '-', reported: 'NoCoverage', suite: 'fails' },
      { place: 'app.js:2', replacement: '-', reported: 'Timeout', suite: 'passes' },
    ]);
  });

  test('refuses to agree with nothing, or with a suite that always fails', async () => {
    await expect(bruteForce(project, 'node suite.js', claiming('Pending'))).rejects.toThrow('no verdict');
    await expect(bruteForce(project, 'false', claiming('Killed'))).rejects.toThrow('fails with no mutant');
  });
});

test('a running program can be awaited and signalled', async () => {
  const running = start('.', 'sh', ['-c', 'echo ready; exec sleep 60'], { detached: true });
  await running.printed(/ready/);
  running.signalGroup('SIGTERM');
  expect(await running.finished).toMatchObject({ status: null, stdout: 'ready\n' });
  await expect(running.printed(/never/)).rejects.toThrow('ended without printing');
});
