import { rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { loadRules } from '../../src/arid/index.js';
import { examplesOf, takenBy } from '../../src/feedback/learning/evidence.js';
import { warningsOf } from '../../src/feedback/learning/wording.js';
import { killOf } from '../../src/ledger/kill.js';
import { writeKill } from '../../src/ledger/ledger.js';
import { readMarks } from '../../src/marks/marks.js';
import type { JudgedMutant } from '../../src/model/report.js';
import { journey } from '../report/samples.js';
import { waylay } from '../support/index.js';
import { module, reviewing } from './reviewing.js';

const lines = (file: string, ...numbers: number[]) => numbers.map((line) => `${file}:${line}`);
const trail = {
  'trail.js':
    'export const trail = { note(...all) { kept.push(all); }, flag(...all) { kept.push(all); }, seal() { kept.end(); } };',
};
const usesTrail = "import { trail } from './trail.js';";
const notes = {
  ...trail,
  'a.js': module(usesTrail, "trail.note('in', a);", "trail.note('out', b + 1);", 'trail.flag(a);', 'save(a);'),
  'b.js': module(
    "import { trail as t } from './trail.js'; const { note: jot } = t;",
    "jot('sum', {",
    '  large: a + b > 10,',
    '});',
    'ctx.trail.note(a);',
  ),
};

it('learns a callee from two marks, whatever its local name, arguments included', async () => {
  const project = reviewing(notes);
  await project.dismiss('a.js:2');
  expect((await project.learn()).rules).toEqual([]);
  await project.dismiss('a.js:3');

  const dry = await waylay(project.dir, ['rules', 'learn', '--dry-run']);
  expect(dry.stdout).toMatch(
    /call: \.\/trail\.js#trail\.note\n[\s\S]*b\.js:3 +large: a \+ b > 10,[\s\S]*nothing was written/,
  );
  expect(project.stored('suppressions')).toEqual({});

  expect((await waylay(project.dir, ['rules', 'learn'])).stdout).toContain('1 rule from 2 marks.');
  expect(await project.takenBy('learned')).toEqual(lines('b.js', 2, 3));
  const [text] = Object.values(project.stored('suppressions'));
  for (const { mutant } of readMarks(project)) expect(text).toContain(mutant.id);
});

it('learns receivers whose names end alike, unless by a word that any app has', async () => {
  const calls = (word: string) => ['call', 'stream', 'child', 'peer'].map((one) => `ctx.${one}${word}.${one}ed(a);`);
  const project = reviewing({ 'a.js': module('', ...calls('Tracker'), ...calls('Service')) });
  await project.dismiss(...lines('a.js', 2, 3, 4, 6, 7, 8));
  await project.learn();
  expect(await project.takenBy('learned')).toEqual(lines('a.js', 5));
});

it('names a required callee by its package, and leaves the work in its callback', async () => {
  const head = "const { time } = require('clock');\n";
  const project = reviewing({
    'a.cjs': `${head}time.start('a');\ntime.start('b');\n`,
    'b.cjs': `${head}time.start('c');\ntime.start('d', () =>\n  pay(a + b));\n`,
  });
  await project.dismiss('a.cjs:2', 'a.cjs:3');
  await project.learn();
  const taken = await project.takenBy('learned');
  expect([taken.includes('b.cjs:2'), taken.includes('b.cjs:4')]).toEqual([true, false]);
});

it('learns a call whose callback only logs, and spares one whose callback does more', async () => {
  const on = (topic: string, body: string) => `bus.subscribe('${topic}', (event) => {\n  ${body};\n});\n`;
  const logs = 'console.log(event)';
  const project = reviewing({
    'a.js': `import bus from 'bus';\n${on('a', logs)}${on('b', logs)}${on('c', logs)}${on('d', 'pay(event)')}`,
  });
  await project.dismiss('a.js:2', 'a.js:5');
  await project.learn();
  const taken = await project.takenBy('learned');
  expect([taken.includes('a.js:8'), taken.includes('a.js:11')]).toEqual([true, false]);
});

describe('the narrowest rule', () => {
  it('is none for methods that share only `this`', async () => {
    const methods = 'export default (Base) => class extends Base { run() {\nthis.a();\nthis.b();\nthis.c();\n} };\n';
    const project = reviewing({ 'a.js': methods });
    await project.dismiss(...lines('a.js', 2, 3, 4));
    expect((await project.learn()).rules).toEqual([]);
  });

  const ui = "import { ui } from 'ui'; import { demo } from 'modes';";
  it.each([
    ['a receiver', 2, ['ui.shake(a);', 'ui.glow(b);', 'ui.fade(a + 1);'], 'ctx.shake(a);'],
    ['a property of a resolved name', 2, ['ui.tip = a;', 'ui.tip = b + 1;', 'ui.tip = 3;'], 'ui.total = a;'],
    ['counters', 2, ['ui.hits++;', 'ui.misses++;', 'ui.bytes += a;'], 'ctx.hits++;'],
    ['a guard', 2, ['if (demo) a.go();', 'if (!demo) b.stop(1);', 'if (demo) ctx.end();'], 'if (a) b.go();'],
    ['a spelling', 3, ['ctx.jot(a);', 'ctx.jot(b, 1);', 'ctx.jot();', 'ctx.jot(a + b);'], 'ctx.pay(a);'],
    ['any property of a name', 3, ['a.tip = 1;', 'b.tip = a;', 'ctx.tip = a + b;', 'a.b.tip = 2;'], 'a.total = 1;'],
    [
      'a shape',
      4,
      ['a = a % 2 || 1;', 'b = b % 3 || 2;', 'c = c % 4 || 3;', 'd = d % 5 || 1;', 'e = e % 7 || 9;'],
      'e = a % 7 || 9;',
    ],
  ])('for %s takes %i marks, and spares a near miss', async (_, needed, noise, nearMiss) => {
    const project = reviewing({ 'a.js': module(ui, ...noise, nearMiss) });
    const places = noise.map((_, index) => `a.js:${index + 2}`);
    await project.dismiss(...places.slice(1, needed));
    expect((await project.learn()).rules).toEqual([]);
    await project.dismiss('a.js:2');
    const { rules } = await project.learn();
    expect(rules.map((rule) => rule.lines.map(({ line }) => `a.js:${line}`))).toEqual([places]);
  });

  it('is none for what the language itself does, or for a call that wraps the app', async () => {
    const route = (path: string, body: string) => [`app.get('${path}', () => {`, body, '});'];
    const code = ['a.x = Math.round(a);', 'b.y = Math.round(b);', ...route('/a', 'one(a);'), ...route('/b', 'two(b);')];
    const project = reviewing({ 'a.js': module("import { app } from 'app';", ...code) });
    await project.dismiss(...lines('a.js', 2, 3, 5, 8));
    expect(await project.learn()).toMatchObject({ rules: [], unexplained: 4 });
  });
});

describe('a later productive mark', () => {
  it.each([
    ['retires the rule', ['a.js:2', 'b.js:2'], 'a.js:3', []],
    ['narrows it to files', ['a.js:2', 'a.js:3'], 'b.js:2', [{ paths: ['a.js'] }]],
    [
      'takes a method out of it',
      ['a.js:2', 'a.js:4'],
      'c.js:2',
      [{ pattern: [{ except: expect.arrayContaining(['./trail.js#trail.seal']) }] }],
    ],
  ])('%s', async (_, dismissed, valued, rules) => {
    const project = reviewing({ ...notes, 'c.js': module(usesTrail, 'trail.seal();') });
    await project.dismiss(...dismissed);
    await project.learn();
    expect(await project.takenBy('learned')).toContain(valued);
    await project.value(valued);
    expect(await project.takenBy('learned')).not.toContain(valued);
    await project.learn();
    expect((await loadRules(await project.open())).active.filter(({ source }) => source === 'learned')).toMatchObject(
      rules,
    );
  });
});

it('still learns from marks whose lines are gone', async () => {
  const project = reviewing(notes);
  await project.dismiss('a.js:2', 'a.js:3');
  project.git('rm', 'a.js');
  await project.learn();
  expect(await project.takenBy('learned')).toEqual(lines('b.js', 2, 3));
});

it('leaves an edited rule alone, and a damaged one too', async () => {
  const project = reviewing(notes);
  await project.dismiss('a.js:2', 'a.js:3');
  await project.learn();
  const [[name = '', text = ''] = []] = Object.entries(project.stored('suppressions'));
  const save = (edited: string) => project.write({ [`.waylay/suppressions/${name}`]: edited });

  save(text.replaceAll('\n', '\r\n'));
  expect(await project.learn()).toMatchObject({ rules: [{ status: 'unchanged' }], leftAlone: [] });

  const edited = text.replace(/reason: .*/, 'reason: Mine.');
  save(edited);
  await project.value('b.js:2');
  expect(warningsOf(await project.learn())).toEqual([expect.stringContaining(`${name} matches 1 productive mark`)]);
  expect(project.stored('suppressions')).toEqual({ [name]: edited });

  const damaged = text.replace('call:', 'cal:');
  save(damaged);
  await expect(project.learn()).rejects.toThrow(`${name}:7: "cal" is not a key here`);
  expect(project.stored('suppressions')).toEqual({ [name]: damaged });
});

it.each([
  [50, 0, 0],
  [51, 0, 1],
  [51, 460, 0],
])('of a rule for %i lines beside %i others, refuses %i', async (noise, others, refused) => {
  const many = (length: number, callee: string) => Array.from({ length }, (_, n) => `${callee}(a${n});`);
  const project = reviewing({
    'a.js': ["import { jot } from 'jot';", ...many(noise, 'jot'), ...many(others, 'pay')].join('\n'),
  });
  await project.dismiss('a.js:2', 'a.js:3');
  const result = await project.learn();
  expect([result.refused.length, Object.keys(project.stored('suppressions')).length]).toEqual([refused, 1 - refused]);
  expect(warningsOf(result)).toHaveLength(refused);
});

it('warns of a rule that covers a recorded kill', async () => {
  const project = reviewing(notes);
  const killed = (await project.mutants()).find(
    ({ file, location }) => file === 'b.js' && location.start.line === 3,
  ) as JudgedMutant;
  await writeKill(project, killOf(journey('j-total', 'total'), killed, { how: 'assertion', sequence: ['j-total'] }));
  await project.dismiss('a.js:2', 'a.js:3');
  expect(warningsOf(await project.learn())).toEqual([expect.stringContaining(`covers 1 recorded kill (${killed.id})`)]);
});

it('moves the ranking only through the file that it writes', async () => {
  const unlike = ['one(a + b);', 'two(a - b);', 'ctx.three(a * 2);', 'a.four(b / a);', 'b.five(a + a);', 'six(b - 1);'];
  const project = reviewing({ 'a.js': module('', ...unlike), 'b.js': module('', "pay(a + b, 'now', true);") });
  const chosen = async () => (await project.mutants()).at(-1)?.operator;
  const before = await chosen();
  const marked = (await project.mutants()).filter(({ file, operator }) => file === 'a.js' && operator === before);
  await project.dismiss(...marked.map(({ id }) => id));
  expect(await chosen()).toBe(before);
  await project.learn();
  expect(Object.keys(project.stored('ranking'))).toEqual([`${before}.json`]);
  expect(await chosen()).not.toBe(before);
});

it('writes the same files for the same marks, however they came, and no rule takes a productive one', async () => {
  const calls = ['trail.note(a);', 'trail.note(b + 1);', 'trail.flag(a);', 'if (a) trail.flag(b);'];
  const files = { ...trail, 'a.js': module(usesTrail, ...calls), 'b.js': module(usesTrail, ...calls, 'trail.seal();') };
  const project = reviewing(files);
  const ids = (await project.mutants()).filter(({ file }) => file !== 'trail.js').map(({ id }) => id);
  const forget = () => rmSync(join(project.dir, '.waylay'), { recursive: true, force: true });
  let learned = 0;
  const marks = fc.shuffledSubarray(ids, { minLength: 4, maxLength: 5 });
  const property = fc.asyncProperty(marks, async ([valued = '', ...dismissed]) => {
    forget();
    await project.dismiss(...dismissed);
    await project.learn();
    await project.value(valued);
    await project.learn();
    const stepwise = project.stored('suppressions');

    forget();
    await project.value(valued);
    await project.dismiss(...dismissed.toReversed());
    const rules = (await project.learn()).rules.map(({ rule }) => rule);
    learned += rules.length;
    expect(project.stored('suppressions')).toEqual(stepwise);
    const opened = await project.open();
    const taken = takenBy(opened, rules, examplesOf(opened, readMarks(opened)));
    expect(taken.map(({ mark }) => mark.word)).not.toContain('productive');
  });
  await fc.assert(property, { seed: 7, numRuns: 5 });
  expect(learned).toBeGreaterThan(2);
});

it('learns the one argument that marks share, and leaves the rest of the call', async () => {
  const head = "import { watch } from 'store';";
  const call = (same: string) => ['watch(', '  (state) => state.owner === a,', `  ${same},`, ');'];
  const project = reviewing({
    'a.js': module(head, ...call('(x, y) => x.id === y.id'), ...call('(x, y) => { return x.length === y.length; }')),
    'b.js': module(head, ...call('(x, y) => x.rev >= y.rev'), 'watch((state) => state.owner === b, same);'),
  });
  await project.dismiss('a.js:4', 'a.js:8');
  expect((await project.learn()).rules.map(({ trait }) => trait)).toMatchObject([{ kind: 'argument', position: 2 }]);
  expect(await project.takenBy('learned')).toEqual(lines('b.js', 4));
});

it('learns functions whose names begin alike', async () => {
  const head = "import { spyStart, spyEnd, spyNote, save } from 'kit';";
  const project = reviewing({ 'a.js': module(head, 'spyStart(a);', 'spyEnd(a);', 'spyNote(b);', 'save(b);') });
  await project.dismiss('a.js:2', 'a.js:3');
  await project.learn();
  expect(await project.takenBy('learned')).toEqual(['a.js:4']);
});

describe('a kind that is spread over several names', () => {
  /** What is silenced beyond the first `marked` lines. */
  async function silenced(head: string, marked: number, ...code: string[]): Promise<(string | undefined)[]> {
    const project = reviewing({ 'a.js': module(head, ...code) });
    await project.dismiss(...code.slice(0, marked).map((_, index) => `a.js:${index + 2}`));
    const taken = (await project.learn()).rules.flatMap((rule) => rule.lines.map(({ line }) => line - 2));
    return [...new Set(taken)].filter((index) => index >= marked).map((index) => code[index]);
  }
  const fx = "import { shake, glow, fade, blink, saveScore } from 'fx';";
  const buzzes = ['ctx.buzzOnce(a);', 'a.longBuzz(b);', 'b.buzz.twice(a);'];

  it('is learned by its module from three functions, but for one that stores', async () => {
    const code = ['shake(a);', 'glow(a);', 'fade(b);', 'blink(b);', 'saveScore(a);'];
    expect(await silenced(fx, 3, ...code)).toEqual(['blink(b);']);
    expect(await silenced(fx, 3, 'shake(b, 1);', ...code)).not.toContain('blink(b);');
  });

  it('is learned by a word, for calls whose result is not used', async () => {
    const rest = ['ctx.softBuzz(b);', 'ctx.deleteBuzz(a);', 'return ctx.buzzCount(a);'];
    expect(await silenced('', 3, ...buzzes, ...rest)).toEqual(['ctx.softBuzz(b);']);
  });

  it('is not learned by a word that most lines have for another reason, or that is part of a longer one', async () => {
    const others = ['like', 'share', 'pin', 'flag'].map((verb) => `ctx.${verb}Buzz(a);`);
    expect(await silenced('', 3, ...buzzes, ...others)).toEqual([]);
    expect(await silenced('', 3, ...buzzes, 'ctx.buzzard.feed(a);')).toEqual([]);
  });

  it('is learned by the name that each file declares for itself', async () => {
    const own = module('function jot(x) { kept.push(x); }', 'jot(a);', 'jot(b + 1);');
    const project = reviewing({ 'a.js': own, 'b.js': own, 'c.js': own });
    await project.dismiss('a.js:2', 'a.js:3');
    await project.learn();
    expect(await project.takenBy('learned')).not.toContain('c.js:2');
    await project.dismiss('b.js:2');
    await project.learn();
    expect(await project.takenBy('learned')).toEqual(expect.arrayContaining(lines('c.js', 2, 3)));
  });

  it('is not the call that marked variables feed', async () => {
    const code = ['const sum = a + b;', 'const top = b.top();', 'glow(sum, top);', 'glow(b);'];
    expect(await silenced(fx, 2, ...code)).toEqual([]);
  });

  it('is not every field of an instance', async () => {
    const code = ['open().title = a;', 'open().colour = b;', 'open().record = a;'];
    expect(await silenced("import { open } from 'dialogs';", 2, ...code)).toEqual([]);
  });

  it('is not all the state that has one type', async () => {
    const head = "import type { Ref } from 'vue'; export function f(busy: Ref<boolean>, paid: Ref<boolean>) {";
    const writes = ['busy', 'busy', 'busy', 'busy', 'paid'].map((name) => `${name}.value = true;`);
    const project = reviewing({ 'a.ts': [head, ...writes, '}'].join('\n') });
    await project.dismiss(...lines('a.ts', 2, 3, 4));
    await project.learn();
    expect(await project.takenBy('learned')).toEqual(['a.ts:5']);
  });

  it.each([
    ['react', 'useState', (name: string) => `const [${name}, set${name}] = useState(false);`, 'setNAME(true);'],
    ['vue', 'ref', (name: string) => `const ${name} = ref(false);`, 'NAME.value = true;'],
  ])('is never all the state of %s', async (from, maker, declare, write) => {
    const part = (name: string) =>
      `export function f() {\n${declare(name)}\n${write.replace('NAME', name)}\nreturn ${name};\n}\n`;
    const file = (name: string) => `import { ${maker} } from '${from}';\n${part(name)}`;
    const spinners = ['a.js', 'b.js', 'c.js', 'd.js'];
    const project = reviewing({
      ...Object.fromEntries(spinners.map((path) => [path, file('Busy')])),
      'e.js': file('Paid'),
    });
    await project.dismiss(...spinners.slice(1).flatMap((path) => lines(path, 3, 4)));
    await project.learn();
    const taken = await project.takenBy('learned');
    expect(taken).toContain('a.js:4');
    expect(taken.filter((place) => place.startsWith('e.js'))).toEqual([]);
  });
});

describe('marks that share only where they are', () => {
  const bodies = ['one(a);', 'a.two = b;', 'return a > b;', 'four(b);'];
  const app = { 'src/shop/cart.js': module('', ...bodies, ...bodies.map((line) => line.replaceAll('a', 'ctx'))) };
  const inFiles = (pathOf: (index: number) => string) =>
    Object.fromEntries(bodies.map((body, index) => [pathOf(index), module('', body)]));

  it.each([
    ['a folder', (index: number) => `src/(demo)/d${index}.js`],
    ['a kind of file', (index: number) => `src/shop/p${index}.preview.js`],
  ])('teach the path of %s, unless a mark there is productive', async (_, pathOf) => {
    const project = reviewing({ ...app, ...inFiles(pathOf) });
    await project.dismiss(...[0, 1, 2].map((index) => `${pathOf(index)}:2`));
    await project.learn();
    const taken = await project.takenBy('learned');
    expect(taken).toContain(`${pathOf(3)}:2`);
    expect(taken.filter((place) => place.includes('cart'))).toEqual([]);
    await project.value(`${pathOf(3)}:2`);
    expect((await project.learn()).rules).toEqual([]);
  });

  it('teach nothing of a folder that holds the app', async () => {
    const project = reviewing({ ...app, ...inFiles((index) => `src/lib/l${index}.js`) });
    await project.dismiss(...[0, 1, 2].map((index) => `src/lib/l${index}.js:2`));
    expect((await project.learn()).rules).toEqual([]);
  });
});
