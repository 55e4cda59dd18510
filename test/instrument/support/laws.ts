// What must hold for any program and any edits to it.
import { expect } from 'vitest';
import { type Instrumented, instrument } from '../../../src/instrument/instrument.js';
import { type Edit, sitesOf, written } from './mutants.js';
import { compiled, run } from './scripts.js';

export const lineCount = (text: string): number => text.split(/\r\n|[\n\r\u2028\u2029]/).length;

export function expectLaws(path: string, source: string, edits: readonly Edit[]): Instrumented {
  const instrumented = instrument({ path, source }, sitesOf(edits), ';');
  const code = compiled(path, instrumented.code);
  const original = run(compiled(path, source)).output;
  const off = run(code, 'none');
  expect(original).not.toEqual(['threw SyntaxError']);
  expect(run(code).output, `without a probe:\n${source}`).toEqual(original);
  expect(off.output, `with no mutant on:\n${source}`).toEqual(original);
  expect(lineCount(instrumented.code)).toBe(lineCount(source));

  for (const [site, edit] of edits.entries()) {
    if (instrumented.unplaced.some((unplaced) => unplaced.site === site)) continue;
    const mutated = written(source, edit);
    const plain = run(compiled(path, mutated)).output;
    const which = `${JSON.stringify(edit)}, giving:\n${mutated}`;
    expect(run(code, site).output, `switched on: ${which}`).toEqual(plain);
    const unchanged = !off.hits.has(site) || (instrumented.comparingSites.includes(site) && !off.differed.has(site));
    if (unchanged) expect(plain, `said to make no difference: ${which}`).toEqual(original);
  }
  return instrumented;
}
