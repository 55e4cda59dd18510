// A change of formatting alone gets no mutant, and a change of meaning is never taken for one.
import { expect, it } from 'vitest';
import { planned } from './planned.js';

async function mutatedLineNumbers(baseSource: string, source: string): Promise<number[]> {
  const { mutants } = await planned(source, { change: { baseSource } }, 'app.jsx');
  return mutants.map(({ location }) => location.start.line);
}

it.each([
  ['spacing', 'x=a+b', '  x = a + b;'],
  ['comments', 'f(a); // one', 'f(/* two */ a);'],
  ['line endings', 'f(`a\nb${c}`);\ng();', 'f(`a\r\nb${c}`);\r\ng();'],
  ['quotes', `f('a"', { 'b': 1 });`, 'f("a\\"", { b: 1 });'],
  ['wrapping', 'f(a + 1, b * 2).g(c);', 'f(\n  a + 1,\n  b * 2,\n)\n  .g(c);'],
  ['joining', 'f(\n  a + 1,\n  b\n);', 'f(a + 1, b);'],
  ['needless brackets', 'f(a => a && b || c);', 'f((a) => (a && b) || c);'],
  ['semicolons', 'a();\n[1].map(f);', 'a()\n;[1].map(f)'],
  ['JSX', 'x = <p>Hello there <b>you</b></p>;', "x = (\n  <p>\n    Hello\n    there{' '}\n    <b>you</b>\n  </p>\n);"],
])('%s', async (_, before, now) => {
  expect(await mutatedLineNumbers(before, now)).toEqual([]);
});

it.each([
  ['brackets that matter', 'x = (a + b) * c;', 'x = a + b * c;', [1]],
  ['a lost operand', 'if (a && b) f();', 'if (a) f();', [1]],
  ['a lost prefix', 'await f();', 'f();', [1]],
  ['a name for a string', "f('a');", 'f(a);', [1]],
  ['a call for a name', 'g(f);', 'g(f());', [1]],
  ['space in a string', "f('a b');", "f('a  b');", [1]],
  ['one change among wrapped lines', 'f(a + 1, b * 2, c - 3);', 'f(\n  a + 1,\n  b * 4,\n  c - 3,\n);', [3]],
  ['a condition round old code', 'f(a);', 'if (ok) {\n  f(a);\n}', [1]],
  ['code moved out of a condition', 'try {\n  f();\n} catch {\n  g(a);\n}', 'g(a);', [1]],
  ['a new line like its neighbour', 'f(a);', 'f(a);\nf(b);', [2]],
  ['a base that does not parse', 'f(a', 'f(a);', [1]],
])('%s', async (_, before, now, lines) => {
  expect(await mutatedLineNumbers(before, now)).toEqual(lines);
});
