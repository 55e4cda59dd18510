import { expect, it } from 'vitest';
import { createRepository } from '../project/repository.js';
import { waylay } from '../support/index.js';

const rules = `version: 1
rules:
  - { id: trail, reason: Only for support., pattern: { call: ~trail.note }, marks: [a1, b2] }
  - { id: stale, reason: Gone., pattern: { call: ~gone } }
`;

const { dir } = createRepository({
  'src/cart.js':
    'console.error(a + 1);\ntrail.note(a + 1);\ntrail.note(b);\ncart.add(a + 1);\nf(); // waylay-ignore: noise\n',
  'src/broken.js': 'const = ;\n',
  'test/cart.js': 'console.error(a + 1);\n',
  '.waylay/suppressions/mine.yaml': rules,
  'waylay.config.json': '{ "disableRules": ["timing/delay"] }',
});

it('lists the rules with their matches, and points out one with none', async () => {
  const { stdout } = await waylay(dir, ['rules', 'list']);
  expect(stdout).toMatch(/^trail +learned +2 +Only for support\.$/m);
  expect(stdout).toMatch(/^logging\/console +built-in +1 /m);
  expect(stdout).toMatch(/^waylay-ignore +comments +1 /m);
  expect(stdout).toMatch(/^timing\/delay +built-in +off /m);
  expect(stdout.match(/.*matches nothing/g)).toEqual(['.waylay/suppressions/mine.yaml:4: stale matches nothing']);
  expect(stdout).toContain('src/broken.js was not counted: syntax error on line 1');
});

it.each([
  ['src/cart.js:2', /^src\/cart\.js:2 is arid, by trail: Only for support\.[\s\S]*mine\.yaml:3/],
  ['./src/cart.js:4:1', /is not arid, and gets a mutant[\s\S]*~cart\.add/],
  ['test/cart.js:1', /gets no mutants: part of a test suite/],
])('explains %s', async (place, explanation) => {
  expect((await waylay(dir, ['rules', 'explain', place])).stdout).toMatch(explanation);
});

it.each([
  ['src/cart.js', 'is not a place'],
  ['src/cart.js:6', 'has no line 6'],
])('refuses to explain %s', async (place, cause) => {
  expect(await waylay(dir, ['rules', 'explain', place])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(cause),
  });
});
