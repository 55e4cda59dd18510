import { expect, it } from 'vitest';
import { operators } from '../../operators/index.js';
import { counterparts } from '../../src/arid/stryker-mutators.js';
import { outcomes } from './planning.js';

/** The arguments of the calls that still get a mutant. */
async function mutated(source: string): Promise<string> {
  const lines = source.split('\n');
  return (await outcomes(source))
    .flatMap((outcome, index) => (outcome === 'mutated' ? (lines[index]?.match(/\b\w(?= [+<] )/) ?? []) : []))
    .join('');
}

it.each([
  ['its own line', 'f(a + 1); // waylay-ignore: noise\nf(b + 1);', 'b'],
  ['the next statement', 'f(a + 1);\n// waylay-ignore: noise\n\n// Another comment.\nf(b + 1);\nf(c + 1);', 'ac'],
  ['the next block', '/* waylay-ignore: noise */\nif (a < 1) {\n  f(b + 1);\n}\nf(c + 1);', 'c'],
  ['only the next line', '// waylay-ignore-next-line: noise\nif (a < 1) {\n  f(b + 1);\n}', 'b'],
  ['a region', '// waylay-ignore-start: noise\nf(a + 1);\nf(b + 1);\n// waylay-ignore-end\nf(c + 1);', 'c'],
  ['a file', 'f(a + 1);\n// waylay-ignore-file: noise\nf(b + 1);', ''],
  ['an element', 'show(<p>\n{/* waylay-ignore: noise */}\n<i>\n{a + 1}\n</i>\n{b + 1}\n</p>);', 'b'],
  ['a line that ends in CRLF', '\uFEFF// waylay-ignore: noise\r\nf(a + 1);\r\nf(b + 1);\r\n', 'b'],
  ['nothing past the end of its block', 'function g() {\n  f(a + 1);\n  // waylay-ignore: noise\n}\nf(b + 1);', 'ab'],
  ['nothing from inside a string', 'f("// waylay-ignore: noise", a + 1);', 'a'],
  ["Stryker's next line", '// Stryker disable next-line all: noise\nf(a + 1);\nf(b + 1);', 'b'],
  ["Stryker's region", '// Stryker disable all\nf(a + 1);\n// Stryker restore all\nf(b + 1);', 'b'],
  ['only the mutators that Stryker names', '// Stryker disable EqualityOperator, Regex\nf(a + 1);', 'a'],
])('a comment takes out %s', async (_, source, left) => {
  expect(await mutated(source)).toBe(left);
});

it("translates Stryker's mutators into operators that exist", () => {
  expect(operators.map(({ name }) => name)).toEqual(expect.arrayContaining(Object.values(counterparts).flat()));
});

it('says which kind of comment it was', async () => {
  const source = 'f(a + 1); // waylay-ignore\n// Stryker disable all\nf(b + 1);';
  expect(await outcomes(source)).toEqual(['waylay-ignore', 'nothing', 'stryker-disable']);
});
