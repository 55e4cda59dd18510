import { describe, expect, it } from 'vitest';
import { locate } from '../../src/feedback/locate.js';
import { list } from '../../src/jobs/list.js';
import { waylay } from '../support/index.js';
import { reviewing } from './reviewing.js';

const cart = `export function total(cart) {
  hint(cart.size + 1);
  console.error(cart.id + 1);
  return cart.sum + cart.tax;
}
`;

it('marks by place, changes the mark by id, and withdraws it', async () => {
  const project = reviewing({ 'src/cart.js': cart });
  const [{ id = '' } = {}] = (await project.mutants()).filter(({ location }) => location.start.line === 2);
  const mark = async (...args: string[]) => (await waylay(project.dir, ['mark', ...args])).output;

  expect(await mark('src/cart.js:2', 'Unproductive', '--reason', 'Only a hint.')).toContain(
    `Marked ${id} unproductive.`,
  );
  expect(JSON.parse(project.stored('marks')[`${id}.json`] ?? '')).toMatchObject({
    version: 1,
    word: 'unproductive',
    code: 'hint(cart.size + 1);',
  });
  expect((await project.mutants()).find((mutant) => mutant.id === id)?.verdict).toEqual({
    kind: 'suppressed',
    rule: 'marked-unproductive',
    reason: 'Only a hint.',
  });

  expect(await mark(id.slice(0, 5), 'productive')).toContain('productive, and no longer unproductive');
  expect(await project.takenBy('marked')).toEqual([]);
  expect(await mark(id, 'withdraw')).toContain(`Withdrew the mark on ${id}`);
  expect(project.stored('marks')).toEqual({});
});

it('finds an id without a run', async () => {
  const project = reviewing({ 'src/cart.js': cart });
  const { id = '' } = (await project.mutants()).at(-1) ?? {};
  await project.dismiss(id.toUpperCase());
  expect(await project.takenBy('marked')).toEqual(['src/cart.js:4']);
});

it.each([
  ['src/cart.js:5', 'has no mutant'],
  ['src/cart.js:9', 'has no line 9'],
  ['src/gone.js:1', 'does not exist'],
  ['cart.test.js:1', 'gets no mutants'],
  ['src/cart.js', "neither a mutant's id nor a place"],
  ['00000000', 'There is no mutant'],
])('refuses %s', async (given, cause) => {
  const project = await reviewing({ 'src/cart.js': cart, 'cart.test.js': 'f(1);\n' }).open();
  await expect(locate(project, given)).rejects.toThrow(cause);
});

it('lets a productive mark override a built-in rule, at that place alone', async () => {
  const project = reviewing({ 'src/cart.js': cart, 'src/other.js': cart });
  await project.value('src/cart.js:3');
  expect(await project.takenBy('logging')).toEqual(['src/other.js:3']);
});

it('marks a line with a very long string', async () => {
  const project = reviewing({
    'a.js': `import { note } from 'n';\nexport const f = (a) => {\n  note('${'x'.repeat(3000)}', a);\n};\n`,
  });
  await project.dismiss('a.js:3');
  expect(await project.takenBy('marked')).toEqual(['a.js:3']);
});

describe('a mark follows its line', () => {
  const elsewhere = 'export function other(cart) {\n  prepare();\n  hint(cart.size + 1);\n}\n';
  const withTwin = { 'src/other.js': elsewhere };

  it.each([
    ['down the file', {}, { 'src/cart.js': `\n\n${cart}` }, ['src/cart.js:4']],
    [
      'through a formatter',
      {},
      { 'src/cart.js': cart.replaceAll(';\n', '\r\n').replace(' + 1)', '+1)') },
      ['src/cart.js:2'],
    ],
    ['to another file', {}, { 'src/cart.js': '', 'src/other.js': elsewhere }, ['src/other.js:3']],
    ['to another function, though it is common', withTwin, { 'src/cart.js': elsewhere }, ['src/cart.js:3']],
    ['but not to a copy', {}, withTwin, ['src/cart.js:2']],
    ['but not to its like, once it is deleted', withTwin, { 'src/cart.js': '' }, []],
  ])('%s', async (_, more, edit, places) => {
    const project = reviewing({ 'src/cart.js': cart, ...more });
    await project.dismiss('src/cart.js:2');
    project.write(edit);
    expect(await project.takenBy('marked')).toEqual(places);
  });

  it('into a renamed file, where it can be changed', async () => {
    const project = reviewing({ 'src/cart.js': cart, ...withTwin });
    await project.dismiss('src/cart.js:2');
    project.git('mv', 'src/cart.js', 'src/basket.js');
    expect(await project.takenBy('marked')).toEqual(['src/basket.js:2']);
    await project.value('src/basket.js:2');
    expect(Object.values(project.stored('marks')).map((text) => JSON.parse(text).word)).toEqual(['productive']);
  });
});

it('names a damaged mark, with its line and cause, and never overwrites it', async () => {
  const project = reviewing({ 'src/cart.js': cart });
  await project.dismiss('src/cart.js:2');
  const [[name, text] = []] = Object.entries(project.stored('marks'));
  const damaged = text?.replace('"unproductive"', '"boring"') ?? '';
  project.write({ [`.waylay/marks/${name}`]: damaged });
  const cause = `.waylay/marks/${name}:3: "word" is not valid`;
  await expect(project.value('src/cart.js:2')).rejects.toThrow(cause);
  await expect(project.learn()).rejects.toThrow(cause);
  await expect(project.mutants()).rejects.toThrow(cause);
  expect(Object.values(project.stored('marks'))).toEqual([damaged]);
});

it('reports the suppressions that a change adds, and not those of its base', async () => {
  const project = reviewing({ 'src/cart.js': cart, 'src/old.js': 'f(1); // waylay-ignore: old\n' });
  const warnings = async () => (await list({ cwd: project.dir, base: 'main' })).warnings;
  project.git('switch', '--create', 'change');
  project.write({
    'src/new.js': 'g(1); // waylay-ignore: trust me\n// Stryker disable next-line all\ng(2);\nhush(3);\n',
    '.waylay/suppressions/hush.yaml': 'version: 1\nrules: [{ id: hush, reason: r, pattern: { call: hush } }]',
    'waylay.config.mjs': "export default { exclude: ['src/' + 'old.js'] };",
  });
  await project.dismiss('src/cart.js:2');
  expect(await warnings()).toEqual([
    expect.stringMatching(/by comments: src\/new.js:1 \(waylay-ignore: trust me\); src\/new.js:2 \(Stryker/),
    expect.stringMatching(/by rules: hush in .*hush.yaml, which takes 1 changed line\./),
    expect.stringMatching(/by marks: \w+ in src\/cart.js is marked unproductive/),
    expect.stringMatching(/by the config: "exclude" gains src\/old.js/),
  ]);

  project.git('branch', '--force', 'main', project.commit());
  project.write({ 'src/more.js': 'hush(4);\n' });
  expect(await warnings()).toEqual([]);
});
