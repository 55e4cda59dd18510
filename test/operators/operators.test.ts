// Each operator makes exactly the mutants of its examples, and the docs list them all in their order.
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { operators } from '../../operators/index.js';
import { suiteOperators } from '../../operators/suite.js';
import { examples } from './examples.js';
import { mutatedBy } from './mutate.js';
import { templateExamples } from './template-examples.js';

const names = operators.map(({ name }) => name);

describe.each(names)('%s', (name) => {
  it.each(examples[name] ?? templateExamples[name] ?? [])('%s', (source, ...mutated) => {
    expect(mutatedBy(name, source)).toEqual(mutated);
  });
});

it('has one file, named for it, for each operator', () => {
  const files = readdirSync(new URL('../../operators', import.meta.url));
  const all = ['index', 'suite', ...names, ...suiteOperators.map(({ name }) => name)];
  expect(files.toSorted()).toEqual(all.map((name) => `${name}.ts`).sort());
});

describe('docs/operators.md', () => {
  const page = readFileSync(new URL('../../docs/operators.md', import.meta.url), 'utf8').replace(/ +/g, ' ');
  const rows = [...page.matchAll(/^\| `([a-z-]+)` \| (\w+) \|.*? \| (`+) ?(.+?) ?\3 \| (`+) ?(.+?) ?\5 \|$/gm)].map(
    ([, name = '', tier, , before = '', , after = '']) => ({
      name,
      tier,
      texts: [before, after].map((text) => text.replaceAll('\\|', '|').replaceAll('⏎', '\n')),
    }),
  );

  it('lists every operator with its tier, in ranking order', () => {
    expect(rows.map(({ name, tier }) => ({ name, tier }))).toEqual(operators.map(({ name, tier }) => ({ name, tier })));
  });

  it.each(rows)('shows a real mutant of $name', ({ name, texts: [before = '', after] }) => {
    expect(mutatedBy(name, before).map((text) => text.trim())).toContain(after);
  });
});
