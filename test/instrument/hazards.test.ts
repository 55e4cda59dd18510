// Small programs that a careless switch would break. Each edit is marked «original→replacement».
import { describe, expect, test } from 'vitest';
import { instrument } from '../../src/instrument/instrument.js';
import { expectLaws } from './support/laws.js';
import { marked, sitesOf } from './support/mutants.js';
import { compiled, run } from './support/scripts.js';

const SWITCHED: [situation: string, path: string, program: string][] = [
  ['the front of an optional chain', 'a.js', 'const a = undefined; log(«a?.b→a?.c»[0]); log(a«?.→.»b[0])'],
  ['a chain that an edit makes optional', 'a.js', 'const a = null; log(«a→a?.b».c)'],
  [
    'a link in the middle of a chain',
    'a.js',
    'log([2, 1]\n  «.filter(x => x > 1)→»\n  .concat(3)); log(null?.a«.b()→».c)',
  ],
  ['a line of a long text', 'a.jsx', 'log(`a\n«b c→»\n${1}`); log(<p>\n a\n «b c→»\n d\n</p>)'],
  ['the operand of delete', 'a.js', 'const o = { k: 1, j: 2 }, k = "k"; delete «o?.[k]→o?.j»; log(o)'],
  ['the computed key of a target', 'a.js', 'const o = {}, s = "ab"; o[s«.slice(1)→»] = 1; log(o)'],
  ['the receiver of a call', 'a.js', 'const o = { f() { log(this === o) }, g() { log(this) } }; («o.f→o.g»)()'],
  ['typeof an undeclared name', 'a.js', 'log(typeof «missing→log»); log(typeof «1→missing»)'],
  [
    'parameter properties and super()',
    'a.ts',
    'class A { constructor(n = 0) { log(n) } }\nclass B extends A { constructor(public x: number) { super(x «+→-» 1); «log(this.x)→» } }\nnew B(2)',
  ],
  [
    'statements before super()',
    'a.ts',
    'class A {}\nclass B extends A { y = «1→2»; constructor() { «log(0);→» super() } }\nlog(new B().y)',
  ],
  [
    'the name of a function',
    'a.js',
    'const f = () => «1→2»; let g; g = «() => 1→() => 2»; log([f.name, f(), g.name, g()])',
  ],
  ['the name of a field', 'a.js', 'class A { f = function () { return «1→2» } }; log([new A().f.name, new A().f()])'],
  ['the name of a property', 'a.js', 'const o = { f: «true ? () => 1 : 0→() => 1» }; log(o.f.name)'],
  [
    'cases that fall through and share a scope',
    'a.js',
    'switch (1) { case «1→2»: const n = 2; «log(n);→» case 3: log(n); «break;→» default: log(0) }',
  ],
  ['an operator that binds looser', 'a.js', 'log(10 - 2 «*→+» 3); log(2 ** 2 «**→*» 3); log(0 && 1 «&&→||» 2)'],
  ['an operator that binds tighter', 'a.js', 'log(1 + 2 «+→*» 3); log(1 || 0 «||→&&» 0)'],
  ['brackets that go with the edit', 'a.js', 'log(2 * «(1 + 2)→1 + 2»); log(2 * («1 + 2→1 - 2»))'],
  ['signs that fuse', 'a.js', 'let a = 1; log(-«a→-a»); log(a)'],
  ['a dangling else', 'a.js', 'if (false) «log(1);→if (true) log(2);» else log(3)'],
  ['a labelled loop', 'a.js', 'out: for (let i = 0; i < 2; i++) { «for→for» (;;) { log(i); «continue out→break» } }'],
  ['lines without semicolons', 'a.js', 'let a = 1\na «+→-» 1 && log(a)\n«a++→a--»\n[1].map(log)\nlog(a)'],
  ['a bracket that joins the line above', 'a.js', 'const f = log\n;«[1].map(f)→f(2)»'],
  ['properties, with their commas', 'a.js', 'const c = 3; log({ «a: 1,→» «b() {},→» «c→c: 4»«, d: 4→» })'],
  [
    'a literal with a getter or a prototype',
    'a.js',
    'log({ «a: 1,→» get b() { log(0) } }); log({ «__proto__: null→» })',
  ],
  ['elements and arguments', 'a.js', 'log([«1, →»2, «...[3]→»]); log(Math.pow(«2, 3→3, 2»))'],
  ['a default value', 'a.js', 'const { a = «1→2», b: [c = «a→0»] } = { b: [] }; log([a, c])'],
  ['part of a string or template', 'a.js', 'log("a «=→<>» \\\n b"); log(`x\r\n«and→or» ${1}\u2028`)'],
  [
    'a tagged template over several lines',
    'a.js',
    'const seen = new Set(), sql = (s, ...v) => log([[...s], [...s.raw], v, seen.add(s).size])\nfor (const n of [1, 2]) sql`a\\t\n «asc→desc» ${n}\n${0, n}`',
  ],
  [
    'statements and comments inside a mutated arm',
    'a.ts',
    'log(«[1]→[2]».map((x) => { // why\n  interface P { a: 1\n b: 2 }\n  class C { a = 1\n b = 2 }\n  /* more\n */ if (!x) return\n  return x + new C().b\n})«.length→[0]»)',
  ],
  [
    'JSX attributes, text and children',
    'a.jsx',
    'log(<p «hidden→» title=«"a &amp; b"→"c"» n={«1→2»}>\n  one\n  two {«true→false» && <b/>}\n  «<i x="1"/>→<u/>»\n</p>)',
  ],
  ['await and yield', 'a.js', 'function* g() { log(«(yield 1) + 1→(yield 2) - 1») }; log([...g()])'],
  [
    'private names and super',
    'a.js',
    'class A { #n = 1; f() { return this.#n «+→-» super.valueOf().#n } }; log(new A().f())',
  ],
  ['a whole function body', 'a.js', 'function f(a) «{ const b = a; return b }→{}» log(f(1))'],
];

describe('switches exactly', () => {
  test.each(SWITCHED)('%s', (_, path, program) => {
    const { source, edits } = marked(`// A first line.\n${program}`);
    expect(expectLaws(path, source, edits).unplaced).toEqual([]);
  });
});

test('a function sent elsewhere as text runs as the original', () => {
  const { source, edits } = marked(
    'const f = (a) => { «if (a < 0) return 0→»; return a «+→-» 1 }; log(Function("return " + f)()(1))',
  );
  expect(run(instrument({ path: 'a.js', source }, sitesOf(edits), ';').code, 1).output).toEqual(['2']);
});

test('a hit means that the edited code ran', () => {
  const { source, edits } = marked(
    'const f = () => «1→2»; log(false && «1→2»); log([«1→2», () => ({ «a: 1→» })]); if (0) «f()→;»',
  );
  expect([...run(instrument({ path: 'a.js', source }, sitesOf(edits), ';').code, 'none').hits]).toEqual([2]);
});

test.each(['\n', '\r\n'])('each line keeps its number, with %j between lines', (lineBreak) => {
  const program = `const line = () => log(/:(\\d+):\\d+\\)?$/m.exec(new Error().stack.split('\\n')[2])[1])
if («true→!!1») {
  line()
  log({ a: [
    line(), «1 +
    2,→»
  ] }.a.length «>→<» 0)
}
line()`;
  const { source, edits } = marked(program.replaceAll('\n', lineBreak));
  const { code } = instrument({ path: 'a.js', source }, sitesOf(edits), 'var header;');
  for (const on of ['none', 1] as const) expect(run(code, on).output).toEqual(["'3'", "'5'", 'true', "'9'"]);
});

describe('output grows in step with', () => {
  const size = (program: string): number => {
    const { source, edits } = marked(program);
    const { code, unplaced } = instrument({ path: 'a.js', source }, sitesOf(edits), ';');
    expect(unplaced).toEqual([]);
    return compiled('a.js', code).length;
  };

  test('the depth of nested callbacks', () => {
    const nested = (depth: number): string => (depth ? `a«?.→.»map(x => ${nested(depth - 1)})` : 'x «+→-» 1');
    expect(size(nested(16))).toBeLessThan(size(nested(8)) * 2.5);
  });

  test('the length of a literal', () => {
    const literal = (length: number): string => `x = {${'\n«someLongFieldName: someLongValue,→»'.repeat(length)}}`;
    expect(size(literal(400))).toBeLessThan(size(literal(200)) * 2.1);
  });
});
