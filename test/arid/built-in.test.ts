import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { builtInRules } from '../../src/arid/rule-files.js';
import { outcomes, type Setting } from './planning.js';

const everyRule = builtInRules().map(({ id }) => id);

/** A sample is judged on the line that has the comment `here`, or else on its last. It may open with `// file: PATH`. */
async function outcomeOf(sample: string, setting: Setting = {}): Promise<string | undefined> {
  const path = sample.match(/^\/\/ file: (.+)/)?.[1];
  return (await outcomes(sample, { path, ...setting })).at(
    sample.split('\n').findIndex((line) => /(\/\/|\/\*) here\b/.test(line)),
  );
}

describe.each(builtInRules())('$id', ({ id, examples, nearMisses }) => {
  it('has examples and near misses, and is in the manual', () => {
    expect(examples).not.toEqual([]);
    expect(nearMisses).not.toEqual([]);
    expect(readFileSync('docs/rules.md', 'utf8')).toContain(`\`${id}\``);
  });

  it.each(examples)('takes the mutant from %j', async (example) => {
    expect(await outcomeOf(example, { config: { disableRules: everyRule } })).toBe('mutated');
    expect(await outcomeOf(example, { config: { disableRules: everyRule.filter((other) => other !== id) } })).toBe(id);
  });

  it.each(nearMisses)('leaves the mutant on %j', async (nearMiss) => {
    expect(await outcomeOf(nearMiss)).toBe('mutated');
  });
});

it.each(['checkout.ts', 'server.js', 'service.ts', 'view.tsx'])(
  'mutates the productive lines of %s, and no arid one',
  async (name) => {
    const marked = readFileSync(`fixtures/arid/${name}`, 'utf8');
    const found = await outcomes(marked.replace(/ \/\/[AP]$/gm, ''), { path: `src/${name}` });
    const isWrong = (line: string, index: number) => line.endsWith(found[index] === 'mutated' ? '//A' : '//P');
    expect(marked.split('\n').filter(isWrong)).toEqual([]);
  },
);
