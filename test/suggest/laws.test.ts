// What holds for any text of the app, and for any outcome of the proofs.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Choice } from '../../src/suggest/choice.js';
import { EditedJourneys } from '../../src/suggest/edited-journeys.js';
import { accessOf, escaped, quoted } from '../../src/suggest/writing/literals.js';
import { tellingPart } from '../../src/suggest/writing/steady-text.js';

const awkward = fc.constantFrom(...'\'"`\\/\n\r\u2028\u202e\x1b$[](a 😀', '${a}', '[varies]', 'word ', '\ud800');
const texts = fc.oneof(fc.string({ unit: awkward, maxLength: 60, size: 'max' }), fc.string({ unit: 'binary' }));
const run = (code, ...values) => new Function('value', `return ${code}`)(...values);
const seeded = { seed: 1, numRuns: 500 };

test('any text stays text, on one line', () => {
  const law = (text, quote) => {
    const [string, pattern, access] = [quoted(text, quote), `/^${escaped(text)}$/`, `value${accessOf([text], quote)}`];
    expect([run(string), run(pattern).test(text), run(access, { [text]: 1 })]).toEqual([text, true, 1]);
    expect(string + pattern + access).not.toMatch(/[\n\r\u2028\u202e]/);
  };
  fc.assert(fc.property(texts, fc.constantFrom('"', "'"), law), seeded);
});

test('a telling part is in one text, not in the other, and has nothing that is masked', () => {
  const law = (shared, own, other) => {
    const part = tellingPart(`${shared} only${own}`, shared + other);
    expect([`${shared} only${own}`.includes(part), (shared + other).includes(part)]).toEqual([true, false]);
    expect(part).not.toContain('[varies]');
  };
  fc.assert(fc.property(texts, texts, texts, law), seeded);
});

const offers = (...names) =>
  names.map((text) => ({
    journey: 'j',
    assertion: { file: { path: 'a' }, test: [1, 2], added: [{ offset: 0, text }] },
  }));
const chosen = (choice) => choice.best().map(({ added }) => added[0].text);

test('one assertion for two survivors is chosen over the best for each, until it is refuted', () => {
  const choice = new Choice();
  choice.offer('m1', offers('a', 'both'));
  choice.offer('m2', offers('b', 'both', 'c'));
  expect(chosen(choice)).toEqual(['both']);
  choice.reject(choice.best()[0], 'shared');
  expect(chosen(choice)).toEqual(['a', 'b']);
  choice.miss(choice.best()[1], 'm2');
  choice.offer('m2', offers('b', 'both'));
  expect([chosen(choice), choice.reasons.get('m2')]).toEqual([['a', 'c'], 'passes-with']);
});

test('a survivor is given up after five candidates', () => {
  const choice = new Choice();
  choice.offer('m', offers(...'abcdefgh'));
  let tries = 0;
  for (; choice.best().length > 0; tries++) choice.miss(choice.best()[0], 'm');
  expect(tries).toBe(5);
});

test("a failure or a compiler's error is laid to the candidate whose line it names", () => {
  const file = { path: 'e2e/a.ts', source: 'one\ntwo\n' };
  const [first, second] = [4, 8].map((offset) => ({ file, added: [{ offset, text: 'wait\ncheck\n' }] }));
  const edited = new EditedJourneys([second, first]);
  const causes = [1, 2, 3, 4, 5, 6].map((line) => edited.causeOf({ step: { place: { file: file.path, line } } }));
  expect(causes).toEqual([undefined, first, first, undefined, second, second]);
  expect(edited.namedIn('e2e/a.ts(5,3): error TS2571\ne2e/a.ts(4,1): error\nb.ts:2:1')).toEqual([second]);
  expect(edited.namedIn('./e2e/a.ts:2:14\nType error')).toEqual([first]);
});
