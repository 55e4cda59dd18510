// An id names one mutant, and stays with it.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { findCandidates } from '../../src/candidates/candidates.js';
import { parseSource } from '../../src/syntax/parse.js';
import { mutantsOf } from '../operators/mutate.js';
import { planned } from './planned.js';

const idsOf = (source: string, path?: string): string[] => mutantsOf(source, path).map(({ id }) => id);

/** Every space may be any space, or a comment. */
const spaced = `function pay ( cart , user ) { if ( ! user || cart . total <= 0 ) throw new Error ( 'no' ) ;
  cart . count += 1 ; cart . count += 1 ; send ( { id : user . id , items : cart . items . filter ( ok ) . slice ( 0 , 5 ) } ) ; }`.replace(
  'throw ',
  'throw\t',
);

it('survives any reformatting', () => {
  const pieces = spaced.split(/ +/);
  const gaps = fc.array(fc.constantFrom(' ', '\n', '\r\n  ', ' /* c */ ', ' // c\n'), {
    minLength: pieces.length,
    maxLength: pieces.length,
  });
  const law = (chosen: string[], quote: string): void => {
    const source = pieces
      .map((piece, index) => piece + chosen[index])
      .join('')
      .replaceAll("'", quote);
    expect(idsOf(source)).toEqual(idsOf(spaced));
  };
  fc.assert(fc.property(gaps, fc.constantFrom("'", '"'), law), { seed: 1, numRuns: 30 });
});

it('survives edits elsewhere, equal code among them', () => {
  const edited = `function other(cart) { cart.count += 1; }\n${spaced.replace('cart . count', 'note(true); cart . count')}`;
  expect(idsOf(edited)).toEqual(expect.arrayContaining(idsOf(spaced)));
});

it('tells routes apart by their paths, and keeps the id of a statement whose callback is edited', () => {
  const route = (path: string, body: string): string => `app.get('${path}', () => { ${body} });`;
  expect(idsOf(route('/new', 'a();') + route('/old', 'b(); a();'))).toEqual(
    expect.arrayContaining(idsOf(route('/old', 'a();'))),
  );
});

it('differs for equal code in one function, and in another file', () => {
  const ids = [...idsOf(spaced), ...idsOf(spaced, 'other.tsx')];
  expect(new Set(ids).size).toBe(ids.length);
});

it('does not depend on which lines changed', async () => {
  const source = 'function f() {\n  a();\n  a();\n}';
  const { mutants } = await planned(source, { change: { lines: [3] } });
  expect(mutants).toEqual((await planned(source)).mutants.slice(-1));
});

it('is the same for one line as for the whole file, whatever functions share its names', () => {
  const lines = [
    'function f() { a(); }',
    'xs.map(() => a(1));',
    'xs.map(() => {',
    'a(1); });',
    '{ function f() {',
    'a(); } }',
  ];
  const parsed = parseSource('app.js', lines.join('\n'));
  const numbers = lines.map((_, index) => index + 1);
  const found = (wanted: number[]) => findCandidates(parsed, wanted).map(({ mutant }) => mutant.id);
  expect(numbers.flatMap((line) => found([line])).sort()).toEqual(found(numbers).sort());
});

it('stays the same from release to release, since ledgers and marks hold it', () => {
  expect(idsOf('function f() { return a < 1; }')).toEqual([
    '6474fd71db',
    'dd6498d303',
    'a1566e9139',
    'ee432bb0be',
    'e44becf94a',
    '71577a7ea8',
  ]);
});
