// A long table is arid only if it holds nothing but codes.
import { expect, it } from 'vitest';
import { outcomes } from './planning.js';

const letters = Array.from({ length: 40 }, (_, index) => String.fromCodePoint(0x430 + index));

it.each<[string, (letter: string) => string, string]>([
  ['letters', (letter) => `'${letter}': ['${letter}', '${letter.toUpperCase()}']`, 'data/code-table'],
  ['prices', (letter) => `'${letter}': 12`, 'mutated'],
  ['prices as text', (letter) => `'${letter}': '12'`, 'mutated'],
  ['rights', (letter) => `'hives:${letter}': 'rw'`, 'mutated'],
  ['routes', (letter) => `'${letter}': '/${letter}'`, 'mutated'],
])('a table of %s', async (_, row, outcome) => {
  expect((await outcomes(`export const table = {\n${letters.map(row).join(',\n')} };`))[1]).toBe(outcome);
});
