// What an audit finds in a journey's code: its assertions, and the suite mutants that the operators make of it.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { suiteOperators } from '../../operators/suite.js';
import { readFlowCode } from '../../src/audit/reading/flow.js';
import { readScript } from '../../src/audit/reading/script.js';
import { applyEdit } from '../../src/syntax/edit/apply.js';
import { parseSource } from '../../src/syntax/parse.js';

function counter() {
  let site = 0;
  return () => ++site;
}

const inJourney = (code: string) => `test('t', async (done) => {\n${code}\n});\n`;
const read = (source: string) => readScript('e2e/a.spec.ts', source, counter());
const assertionsIn = (source: string) => read(source).assertions.map(({ code }) => code);

function mutatedBy(operator: string, code: string) {
  const source = inJourney(code);
  return read(source)
    .mutants.filter(({ mutant }) => mutant.operator === operator)
    .map(({ mutant }) => applyEdit(source, mutant).split('\n').slice(1, -2).join('\n'));
}

describe('an assertion', () => {
  test.each([
    'expect(a).toBe(1)',
    'expect(a).not.toHaveText("b")',
    'expect.soft(a).toBeVisible()',
    'expect.poll(() => a).toBe(1)',
    'expect(a).rejects.toThrow()',
    'slowExpect(a).toBe(1)',
    'context.expect(a).toBe(1)',
    'expect(a).matchesSchema(b)',
    'expect(a).to.be.true',
    'chai.expect(a).to.have.length(2)',
    'a.b.should.equal(1)',
    'assert(a)',
    'assert.strictEqual(a, false)',
    't.assert.ok(a)',
    't.deepEqual(a, b)',
    'sinon.assert.calledOnce(a)',
  ])('is found: %s', (code) => {
    expect(assertionsIn(inJourney(`await ${code};`))).toEqual([code]);
  });

  test.each([
    ["import { equal as same } from 'node:assert/strict';", 'same(a, 1)'],
    ["const { ok } = require('assert');", 'ok(a)'],
    ["import { expect as verify } from 'vitest';", 'verify(a).toBe(1)'],
    ["import { expectAccessible } from 'axe-kit';", 'expectAccessible(page)'],
  ])('is found through %s', (preamble, code) => {
    expect(assertionsIn(preamble + inJourney(code))).toEqual([code]);
  });

  test.each([
    'expect(a)',
    'expect(a).toBeTruthy',
    'expect.assertions(2)',
    'use(expect.objectContaining({ a }))',
    'console.assert(a)',
    'assert.fail("no")',
    'assert.ok(false)',
    'expect(true).toBe(false)',
    'page.evaluate(() => expect(a).toBe(1))',
    'if (error) throw error',
    'options.should = 1',
  ])('is not found in %s', (code) => {
    expect(assertionsIn(inJourney(code))).toEqual([]);
  });

  test('may be a check of a request, each on its own line', () => {
    const { assertions } = read(inJourney("request(app).get('/')\n  .expect('Vary', 'Origin')\n  .expect(200, done);"));
    expect(assertions.map(({ line, code }) => `${line} ${code}`).sort()).toEqual([
      "3 expect('Vary', 'Origin')",
      '4 expect(200, done)',
    ]);
  });

  test('may be a throw in a journey or a plain script, but not in any helper', () => {
    const guard = 'if (total !== 3) throw new Error("wrong");';
    expect(assertionsIn(inJourney(guard))).toEqual(['total !== 3']);
    expect(assertionsIn('if (total !== 3) process.exit(1);')).toEqual(['total !== 3']);
    expect(assertionsIn(`export function checkTotal() { ${guard} }`)).toEqual(['total !== 3']);
    expect(assertionsIn(`export function load() { ${guard} }`)).toEqual([]);
  });

  test('ends before a catch, and leaves out one that is meant to fail', () => {
    expect(assertionsIn(inJourney('await expect(a).toBe(1).catch(() => {});'))).toEqual(['expect(a).toBe(1)']);
    expect(assertionsIn(inJourney('assert.throws(() => assert.ok(a));'))).toEqual([
      'assert.throws(() => assert.ok(a))',
    ]);
  });
});

const examples: [operator: string, before: string, ...after: string[]][] = [
  ['delete-assertion', 'await expect(a).toBe(1);', ''],
  ['delete-assertion', 'return expect(a).resolves.toBe(1);', 'return undefined;'],
  ['delete-assertion', 'await expect(a).toBe(1).catch(log);', ''],
  [
    'delete-assertion',
    'get().expect(200).expect("a", done);',
    'get().expect(200).end(done);',
    'get().expect("a", done);',
  ],
  ['delete-assertion', 'if (a) throw new Error("b");', ''],
  ['weaken-matcher', 'expect(a).toEqual([1]);', 'expect(a).toBeDefined();'],
  ['weaken-matcher', 'await expect(a).toHaveText("b");', 'await expect(a).toBeAttached();'],
  ['weaken-matcher', 'await expect(a).toHaveCount(2);', 'await expect(a).not.toHaveCount(0);'],
  ['weaken-matcher', 'await expect(page).toHaveURL("/a");', 'await expect(page).toHaveURL(/^/);'],
  ['weaken-matcher', 'expect(a).to.deep.equal(b);', 'expect(a).to.deep.not.equal(undefined);'],
  ['weaken-matcher', 'assert.equal(a.b, 1, "c");', 'assert.notStrictEqual(a.b, undefined);'],
  ['weaken-matcher', 'assert.throws(f, /b/);', 'assert.throws(f);'],
  ['weaken-matcher', 'get().expect(200, "a", done);', 'get().expect(200, done);'],
  ['weaken-matcher', 'get().expect("Vary", "a");', 'get().expect("Vary", /^/);'],
  [
    'weaken-matcher',
    'expect(a).not.toBe(1); expect(a).toBe(undefined); expect(a).toHaveCount(0); expect(f).toThrow();',
  ],
  ['weaken-matcher', 'expect(a).toHaveText(["b"]); get().expect(200, done);'],
  ['early-wait', 'await page.waitForURL("/a");', 'await undefined;'],
  ['early-wait', 'await new Promise((r) => setTimeout(r, 9));', 'await undefined;'],
  ['early-wait', 'await Promise.all([page.waitForEvent("a"), b()]);', 'await Promise.all([undefined, b()]);'],
  ['early-wait', 'const reply = await page.waitForResponse("/a");'],
  ['drop-step', 'await page.getByText("a").click();', ''],
  ['drop-step', 'run("add", 1);', ''],
  ['drop-step', 'await page.close(); await sleep(1); await test.step("a", f); console.log(1); done(); assert(a);'],
];

describe('a suite operator', () => {
  test.each(examples)('%s: %s', (operator, before, ...after) => {
    expect(mutatedBy(operator, before)).toEqual(after);
  });

  test('skips a journey, and no group, hook or step', () => {
    const source =
      "describe('g', () => { beforeEach(() => { a(); }); it.each([1])('t', () => { test.step('s', () => b()); }); });";
    const skips = read(source).mutants.filter(({ mutant }) => mutant.operator === 'skip-journey');
    expect(skips.map(({ mutant }) => applyEdit(source, mutant))).toEqual([source.replace('it.each', 'it.skip.each')]);
  });

  test('has its row in the manual', () => {
    const page = readFileSync(new URL('../../docs/audit.md', import.meta.url), 'utf8');
    for (const { name } of suiteOperators) expect(page).toContain(`| \`${name}\``);
  });

  test('leaves code that parses, on the same lines, with no call of the probe of the app', () => {
    const source = examples.map(([, code]) => inJourney(code)).join('');
    const code = read(`// Journeys.\n${source}`).switched?.code ?? '';
    expect(() => parseSource('a.ts', code)).not.toThrow();
    expect(code.split('\n')).toHaveLength(source.split('\n').length + 1);
    expect(code).not.toMatch(/__waylay(\.differs)?\(/);
  });
});

describe.each([
  ['LF', '\n'],
  ['CRLF', '\r\n'],
])('a Maestro flow with %s', (_, lineEnd) => {
  const source = `appId: shop
---
- launchApp
- assertVisible: "Total: 12" # the sum
- assertVisible:
    text: Offer
    optional: true
- runFlow:
    when:
      visible: Coupon
    commands:
      - assertNotVisible: Error
- waitForAnimationToEnd
`.replaceAll('\n', lineEnd);
  const flow = readFlowCode('a.yaml', source, counter());
  const commandsOf = (text = '') => parseAllDocuments(text).at(-1)?.toJS();

  test('has its assertions, and each is followed by one that fails', () => {
    expect(flow.assertions.map(({ line, optional }) => [line, optional])).toEqual([
      [4, undefined],
      [5, 'itself'],
      [12, undefined],
    ]);
    const forced = { assertVisible: 'waylay made this assertion fail.' };
    const [first, second, nested] = flow.assertions.map(({ written }) => commandsOf(written?.[1]));
    expect([first[2], second[3], nested[3].runFlow.commands[1]]).toEqual([forced, forced, forced]);
  });

  test('has its suite mutants, each of them a flow', () => {
    const made = flow.mutants.map(({ mutant }) => `${mutant.location.start.line} ${mutant.operator}`);
    expect(made.join(', ')).toBe(
      '3 drop-step, 4 delete-assertion, 4 weaken-matcher, 5 delete-assertion, 6 weaken-matcher, 12 delete-assertion, 13 early-wait, 1 skip-journey',
    );
    const lengths = flow.mutants.slice(0, -1).map(({ written }) => commandsOf(written?.[1]).length);
    expect(lengths).toEqual([4, 4, 5, 4, 5, 5, 4]);
  });
});
