import { expect, test } from 'vitest';
import { withHoles } from '../../src/difference/holes.js';
import { holesToShow } from '../../src/report/holes.js';
import { planOf } from '../plan/planned.js';
import { fileOf, survived } from '../report/samples.js';

/** Every mutant that is wanted survives. Each hole of several is given as its lines and why they are one. */
async function holesIn(sources, isWanted = () => true) {
  const plan = await planOf(sources, { perLine: 'all' });
  const files = plan.files.map((file) => ({
    ...file,
    mutants: file.mutants.filter(isWanted).map((mutant) => ({ ...mutant, verdict: survived })),
  }));
  return holesToShow({ files: withHoles(files) })
    .filter(({ length }) => length > 1)
    .map((hole) => {
      const places = new Set(hole.map(({ mutant }) => `${mutant.file}:${mutant.location.start.line}`));
      return `${[...places].join(' ')} ${hole[0].mutant.verdict.hole.why}`;
    });
}

test('the survivors of one guard are one hole, with what it throws but not with the code after it', async () => {
  const source = `export function price(item, count) {
  if (!item.inStock ||
      count > item.limit) {
    throw new RangeError(item.name);
  }
  if (count > 10) return count * 8;
  return count * 9;
}
`;
  expect(await holesIn({ 'a.js': source })).toEqual(['a.js:2 a.js:3 a.js:4 guard', 'a.js:6 guard']);
});

test.each([
  'return { status: reply.status, text: reply.text };',
  'return reply.size * 8;',
  'throw new Refusal({ status: reply.status, retry: true });',
])('a change within `%s` is not one hole with its guard', async (exit) => {
  const source = `export function send(reply, headers) {
  if (headers && !reply.isNested) {
    ${exit}
  }
  return reply;
}
`;
  const isWanted = ({ original }) => !original.includes(exit);
  expect(await holesIn({ 'a.js': source }, isWanted)).toEqual(['a.js:2 guard']);
});

test('an emptied function and the removed call to it are one hole, and a namesake elsewhere is not in it', async () => {
  const sources = {
    'stock.js': 'export function restock(item) {\n  item.count += 1;\n  item.sold -= 1;\n}\n',
    'orders.js':
      "import { restock } from './stock.js';\nexport function cancel(order) {\n  order.open = false;\n  restock(order.item);\n}\n",
    'other.js':
      "import { restock } from './shelf.js';\nexport function tidy(shelf) {\n  shelf.open = false;\n  restock(shelf);\n}\n",
  };
  const isWanted = ({ description }) => /empties the function|removes the call/.test(description);
  expect(await holesIn(sources, isWanted)).toEqual([
    expect.stringMatching(/^(?=.*stock.js:1)(?=.*orders.js:4)\S+ \S+ function$/),
  ]);
});

test('an emptied listener is not one hole with the calls that add other listeners', async () => {
  const source = `export function wire(title, input) {
  title.addEventListener('mousedown', () => {
    title.busy = true;
  });
  input.addEventListener('blur', save);
}
`;
  const isWanted = ({ operator, location }) => operator === 'remove-statement' && location.start.line > 2;
  expect(await holesIn({ 'a.js': source }, isWanted)).toEqual([]);
});

test('survivors that change the same value are one hole, and holes that a user could see come first', () => {
  const difference = {
    journey: 'j',
    step: { title: 'Pay' },
    lines: [],
    where: 'page',
    subject: '1',
    path: ['text'],
    without: '5',
  };
  const file = fileOf('a.js', 'one();\ntwo();\nthree();\n', [
    ['m1', 'one()', '0', survived],
    ['m2', 'two()', '0', { ...survived, difference: { ...difference, with: '6' } }],
    ['m3', 'three()', '0', { ...survived, difference: { ...difference, with: '7' } }],
  ]);
  const holes = holesToShow({ files: withHoles([file]) });
  expect(holes.map((hole) => hole.map(({ mutant }) => mutant.id))).toEqual([['m2', 'm3'], ['m1']]);
});
