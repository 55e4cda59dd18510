// Whether a site says that its mutant would have made a difference. The laws check that silence is always true.
import { expect, test } from 'vitest';
import { expectLaws } from './support/laws.js';
import { marked } from './support/mutants.js';
import { run } from './support/scripts.js';

const PRELUDE = `let one = 1, zero = 0, none = null, text = 'a'
const cart = { total: 5, items: [], get counted() { return log(1) } }, coerced = { valueOf: () => log(1) }
`;

function outcome(program: string): 'same' | 'differs' | 'unobserved' {
  const { source, edits } = marked(PRELUDE + program);
  const { code, comparingSites, unplaced } = expectLaws('a.js', source, edits);
  expect(unplaced).toEqual([]);
  if (comparingSites.length === 0) return 'unobserved';
  return run(code, 'none').differed.has(0) ? 'differs' : 'same';
}

test.each([
  'log(cart.total «>→>=» 1)',
  'log(log(2) «*→+» log(2))',
  'log(one «+→-» zero)',
  'log(cart.total > «1→2»)',
  'log(«cart.total→cart.total + 1» < 9)',
  'if («cart.total→true») log(1)',
  'log(«cart.items.length === 0→true»)',
  'log(«text.trim() !== ""→true» && 2)',
  '«if (!cart?.items) throw 1→»',
  '«if (none && log(1)) log(2)→»',
  '«if (one) { log(1) } else { log(2) }→log(1)»',
  'if (one «&&→||» cart.total) log(1)',
  'log(one« ?? []→»)',
  'log(one «??→||» 2)',
  'log(cart«?.→.»items.length)',
  'log(Math.«min→max»(one, 1))',
  'log(text«.toLowerCase()→»)',
  'log(«zero→0»)',
  'zero «+=→-=» 0',
  'cart.total «+=→-=» zero',
])('no difference: %s', (program) => expect(outcome(program)).toBe('same'));

test.each([
  'log(one «>→>=» 1)',
  'log(-zero «+→-» 0)',
  'log(text.length + "1" «-→+» 0)',
  'log(coerced «>→>=» 0)',
  'log(1n «*→/» 0n)',
  'if («cart.counted→true») log(1)',
  'if («coerced > 0→true») log(1)',
  'try { if («none.total→false») log(1) } catch { log(2) }',
  'if (one «&&→||» log(1)) log(2)',
  'if (zero «&&→||» one) log(1)',
  'log(zero «??→||» 2)',
  'log(none«?.→.»total)',
  'log(Math.«min→max»(one, 2))',
  'text «+=→-=» 0; log(text)',
  'one «+=→-=» 1',
])('a difference, or no certainty: %s', (program) => expect(outcome(program)).toBe('differs'));

test.each([
  'if («log(1)→true») log(2)',
  'log(one «===→!==» 1)',
  'log(«true→false»)',
  'log(Math.pow(«one, zero→zero, one»))',
  '{ const Math = { min: log, max: log }; Math.«min→max»(1) }',
  'async function f() { return (await 1) «+→-» 0 }',
  '«log(1)→»',
])('not observed: %s', (program) => expect(outcome(program)).toBe('unobserved'));
