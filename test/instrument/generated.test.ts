// The laws, on generated programs: with the planner's mutants, and with edits that no operator would make.
import { Script } from 'node:vm';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseSource } from '../../src/syntax/parse.js';
import { expectLaws } from './support/laws.js';
import { type Edit, plannedMutants, written } from './support/mutants.js';
import { PRELUDE_LENGTH, program } from './support/programs.js';

const seed = Number(process.env.SEED ?? 7);
const numRuns = Number(process.env.RUNS ?? 8);

function compiles(code: string): boolean {
  try {
    return !!new Script(code);
  } catch {
    return false;
  }
}

test("the planner's mutants", async () => {
  const sources = fc.sample(program.filter(compiles), { seed, numRuns });
  const planned = await plannedMutants(Object.fromEntries(sources.map((source, index) => [`${index}.js`, source])));
  const observed = sources.flatMap((source, index) => {
    const mutants = planned.get(`${index}.js`)?.filter(({ range }) => range[0] >= PRELUDE_LENGTH) ?? [];
    return expectLaws('app.js', source, mutants).comparingSites;
  });
  expect(observed.length).toBeGreaterThan(numRuns);
});

const REPLACEMENTS = [
  ...['', '', ...'+ - * < && || ?? , = ?. . ! ; {} (a) a 0 true none?.k o.m [b]'.split(' ')],
  ...['a, b', 'a + 1', 'a ? b : s', '() => 1', 'if (a) b++'],
];

test('any edit of a few tokens that leaves a program', () => {
  const choice = fc.tuple(fc.nat(), fc.nat(4), fc.constantFrom(...REPLACEMENTS));
  let placed = 0;
  const property = fc.property(
    program.filter(compiles),
    fc.array(choice, { minLength: 150, maxLength: 150 }),
    (source, choices) => {
      const all: { start: number; end: number }[] = parseSource('app.js', source).scripts[0]?.ast.tokens ?? [];
      const tokens = all.filter(({ start }) => start >= PRELUDE_LENGTH);
      const edits = choices.flatMap(([index, length, replacement]): Edit[] => {
        const [first, last] = [tokens[index % tokens.length], tokens[(index % tokens.length) + length]];
        return first && last ? [{ range: [first.start, last.end], replacement }] : [];
      });
      const valid = edits.filter((edit) => compiles(written(source, edit)));
      placed += valid.length - expectLaws('app.js', source, valid).unplaced.length;
    },
  );
  fc.assert(property, { seed, numRuns, endOnFailure: true });
  expect(placed).toBeGreaterThan(numRuns * 5);
});
