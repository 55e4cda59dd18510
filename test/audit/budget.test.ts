// A budget ends its job, whatever the garbage collector does meanwhile.
import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';

test('a budget outlives a collection', () => {
  const script = `import { withBudget } from '${new URL('../../dist/src/session/budget.js', import.meta.url)}';
    const signal = withBudget(new AbortController().signal, 100);
    setImmediate(gc);
    setTimeout(() => console.log(signal.aborted), 200);`;
  const printed = execFileSync(process.execPath, ['--expose-gc', '--input-type=module', '--eval', script]);
  expect(String(printed)).toContain('true');
});
