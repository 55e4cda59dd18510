// Writes a check with the assertion library that the journey's file already uses.
import { linksOf } from '../../syntax/code/journeys.js';
import { nameOf } from '../../syntax/code/syntax.js';
import type { Check } from './checks.js';
import type { Spot } from './journey-file.js';
import { accessOf, operand, quoted } from './literals.js';

/** Each takes code, and gives an assertion. */
interface Library {
  equal(actual: string, expected: string, isDeep: boolean): string;
  contains(actual: string, text: string): string;
  lacks(actual: string, text: string): string;
  matches(actual: string, pattern: string): string;
  /** For JSON that has just been parsed, whose members TypeScript may not let the journey read. */
  property?(actual: string, path: string, expected: string): string;
}

const matchers = (expect: string): Library => ({
  equal: (actual, expected, isDeep) =>
    expected === 'undefined' || expected === 'null'
      ? `${expect}(${actual}).toBe${expected === 'null' ? 'Null' : 'Undefined'}()`
      : `${expect}(${actual}).${isDeep ? 'toEqual' : 'toBe'}(${expected})`,
  contains: (actual, text) => `${expect}(${actual}).toContain(${text})`,
  lacks: (actual, text) => `${expect}(${actual}).not.toContain(${text})`,
  matches: (actual, pattern) => `${expect}(${actual}).toMatch(${pattern})`,
  property: (actual, path, expected) =>
    expected === 'undefined'
      ? `${expect}(${actual}).not.toHaveProperty(${path})`
      : `${expect}(${actual}).toHaveProperty(${path}, ${expected})`,
});

const chai = (subject: (actual: string) => string): Library => ({
  equal: (actual, expected, isDeep) => `${subject(actual)}.${isDeep ? 'eql' : 'equal'}(${expected})`,
  contains: (actual, text) => `${subject(actual)}.include(${text})`,
  lacks: (actual, text) => `${subject(actual)}.not.include(${text})`,
  matches: (actual, pattern) => `${subject(actual)}.match(${pattern})`,
});

/** For a library that is plain functions, or for none. */
function calls(equal: Library['equal'], holds: (condition: string, wanted: boolean) => string): Library {
  return {
    equal,
    contains: (actual, text) => holds(`${operand(actual)}.includes(${text})`, true),
    lacks: (actual, text) => holds(`${operand(actual)}.includes(${text})`, false),
    matches: (actual, pattern) => holds(`${pattern}.test(${actual})`, true),
  };
}

const assertModule = (assert: string, isStrict: boolean): Library => ({
  ...calls(
    (actual, expected, isDeep) =>
      `${assert}.${isDeep ? (isStrict ? 'deepStrictEqual' : 'deepEqual') : isStrict ? 'strictEqual' : 'equal'}(${actual}, ${expected})`,
    (condition, wanted) => `${assert}.ok(${wanted ? '' : '!'}${condition})`,
  ),
  matches: (actual, pattern) => `${assert}.match(${actual}, ${pattern})`,
});

const ava = (t: string): Library => ({
  ...calls(
    (actual, expected, isDeep) => `${t}.${isDeep ? 'deepEqual' : 'is'}(${actual}, ${expected})`,
    (condition, wanted) => `${t}.${wanted}(${condition})`,
  ),
  matches: (actual, pattern) => `${t}.regex(${actual}, ${pattern})`,
});

/** A function that was imported by itself, such as `strictEqual`. */
const equalityAlone = (name: string): Library =>
  calls(
    (actual, expected) => `${name}(${actual}, ${expected})`,
    (condition, wanted) => `${name}(${condition}, ${wanted})`,
  );

function plainCode(quote: string): Library {
  const guard = (failed: string, expected: string): string =>
    `if (${failed}) throw new Error(${quoted(`Expected ${expected}`, quote)})`;
  return calls(
    (actual, expected, isDeep) =>
      guard(
        isDeep ? `JSON.stringify(${actual}) !== ${quoted(expected, quote)}` : `${operand(actual)} !== ${expected}`,
        `${actual} to be ${expected}`,
      ),
    (condition, wanted) => guard(wanted ? `!${condition}` : condition, wanted ? condition : `!${condition}`),
  );
}

/** That of the journey's own assertions, or else of the file's, or else whichever is in scope. */
function libraryAt({ file, statement, test }: Spot, runner: string): Library {
  const isBound = (name: string): boolean => Boolean(statement.scope.getBinding(name));
  const context = nameOf(test.node.params[0]);
  if (runner === 'ava' && context) return ava(context);
  const isStrict = !/assert\/strict|strict as assert/.test(file.source);
  for (const { path, style } of [...file.assertionsIn(test.node), ...file.assertions]) {
    const [root = '', second] = linksOf(path.node).map(({ name }) => name);
    const isExpect = /expect$/i.test(root);
    if (style === 'chain' && !isExpect) return chai((actual) => `${operand(actual)}.should`);
    if (path.scope.getBinding(root) && !isBound(root)) continue;
    if (style === 'chain') return chai((actual) => `${root}(${actual}).to`);
    if (style === 'matcher' && isExpect) return matchers(root);
    if (style !== 'call') continue;
    if (second === 'assert') return assertModule(`${root}.assert`, true);
    if (root === 't') return assertModule(root, false);
    if (second || root === 'assert') return assertModule(root, isStrict);
    if (/^(?:strict|deep|deepStrict)?equal$/i.test(root)) return equalityAlone(root);
  }
  if (isBound('expect') && /['"]chai['"]/.test(file.source)) return chai((actual) => `expect(${actual}).to`);
  if (isBound('expect') || runner === 'jest') return matchers('expect');
  return isBound('assert') ? assertModule('assert', isStrict) : plainCode(file.quote);
}

/** The code of a statement, with no semicolon. */
export function assertionOf(check: Check, spot: Spot, runner: string): string {
  const library = libraryAt(spot, runner);
  const { quote } = spot.file;
  const { keys = [] } = check;
  const isMissing = check.is === 'equal' && check.value === undefined;
  const actual = keys.length > 0 ? operand(check.actual) + accessOf(keys, quote, isMissing) : check.actual;
  if (check.is === 'matching') return library.matches(actual, check.pattern);
  if (check.is !== 'equal')
    return library[check.is === 'containing' ? 'contains' : 'lacks'](actual, quoted(check.text, quote));

  const { value } = check;
  const expected = typeof value === 'string' ? quoted(value, quote) : String(JSON.stringify(value));
  if (!library.property || keys.length === 0 || !check.actual.startsWith('await '))
    return library.equal(actual, expected, typeof value === 'object' && value !== null);
  const path = keys.every((key) => /^[\w-]+$/.test(key))
    ? quoted(keys.join('.'), quote)
    : `[${keys.map((key) => quoted(key, quote)).join(', ')}]`;
  return library.property(check.actual, path, expected);
}
