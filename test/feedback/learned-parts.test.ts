// Marks on one part of a call teach that part, and never the work beside it.
import { describe, expect, it } from 'vitest';
import { candidatesIn, lineOf, readSource } from '../../src/marks/sources.js';
import { module, reviewing } from './reviewing.js';

const head = "import { bus, dispatch, Events, Confetti, kit, db, enqueue, assertOwner, addToast } from 'kit';";

/**
 * The code that learned rules take on the lines without a mark. A line's mark is on its break that lies between `«`
 * and `»`, or else on its own mutant if it ends with `// no`.
 */
async function taken(...code: string[]): Promise<string[]> {
  const project = reviewing({ 'a.jsx': module(head, ...code.map((line) => line.replace(/[«»]/g, ''))) });
  const parsed = readSource(await project.open(), 'a.jsx');
  const candidates = parsed ? candidatesIn(parsed) : [];
  for (const [index, line] of code.entries()) {
    const part = line.match(/«(.*)»/)?.[1];
    const found = candidates.find((one) => lineOf(one) === index + 2 && part?.includes(one.mutant.original));
    if (part) await project.dismiss(found?.mutant.id ?? `no break of ${part}`);
    if (line.endsWith('// no')) await project.dismiss(`a.jsx:${index + 2}`);
  }
  const { rules } = await project.learn();
  const ids = new Set(rules.flatMap((rule) => rule.lines.map(({ line, partly }) => `${line} ${partly}`)));
  return code.flatMap((line, index) => {
    if (/«|\/\/ no$/.test(line)) return [];
    return ids.has(`${index + 2} false`) ? [line] : [];
  });
}

describe('marks that share a first argument', () => {
  it.each([
    ["bus.emit('typing', X);", "bus.emit('paid', a);"],
    ['bus.emit(Events.Typing, X);', 'bus.emit(Events.Paid, a);'],
    ['dispatch(kit.sparkle(X));', 'dispatch(kit.pay(a));'],
    ["dispatch({ type: 'sparkle', at: X });", "dispatch({ type: 'pay', at: a });"],
    ["window.dispatchEvent(new CustomEvent('blink', X));", "window.dispatchEvent(new CustomEvent('paid', a));"],
    ["kit.jobs.add({ type: 'warm', at: X });", "kit.jobs.add({ type: 'charge', at: a });"],
    ['kit.setState({ hovered: X });', 'kit.setState({ paid: a });'],
    ['fetch(`/posts/${X}/seen`);', "fetch('/orders');"],
    ["kit.play('chime', X);", "kit.play('lesson', a);"],
  ])('teach %s and not %s', async (noise, work) => {
    const [first, second, later] = ['a', 'b', 'ctx'].map((name) => noise.replace('X', name)) as [
      string,
      string,
      string,
    ];
    expect(await taken(`${first} // no`, `${second} // no`, later, work)).toEqual([later]);
  });

  it('teach a whole callee once they differ in it', async () => {
    const marks = ["addToast('success', a); // no", "addToast('error', a); // no"];
    expect(await taken(...marks, "addToast('info', b);")).toEqual(["addToast('info', b);"]);
  });

  it('teach a whole dispatcher only from three topics that make up half of its calls', async () => {
    const marks = ['typing', 'typing', 'hover'].map((topic) => `bus.emit('${topic}', a); // no`);
    const others = ['paid', 'sent', 'left', 'came', 'won'].map((topic) => `bus.emit('${topic}', b);`);
    expect(await taken(...marks, ...others.slice(0, 1))).toEqual([]);
    expect(await taken(...marks, "bus.emit('blink', a); // no", ...others)).toEqual([]);
    expect(await taken(...marks, "bus.emit('blink', a); // no", ...others.slice(0, 1))).toEqual(others.slice(0, 1));
  });

  it('are not needed where the receiver is the topic', async () => {
    const code = [
      'kit.hovered.emit(a); // no',
      'kit.hovered.emit(b); // no',
      'kit.hovered.emit(ctx);',
      'kit.paid.emit(a);',
    ];
    expect(await taken(...code)).toEqual(['kit.hovered.emit(ctx);']);
  });

  it('leave the work in a callback', async () => {
    const marks = ["kit.play('chime', a); // no", "kit.play('chime', b); // no"];
    expect(await taken(...marks, "kit.play('chime', () => {", 'ctx.pay(a);', '});')).toEqual([]);
  });
});

describe('marks on a label or an option', () => {
  it.each([
    ["assertOwner(a, b, «'edit'»);", "assertOwner(a, b, «'view'»);", 'assertOwner(b, ctx);'],
    ['kit.reveal(a, «b.fx»);', 'kit.reveal(b, «a.fx»);', 'kit.reveal(a.owner === b ? a : ctx);'],
    ['kit.edit({ a, «fx: true» });', 'kit.edit({ b, «fx: false» });', 'kit.edit({ canEdit: a.owner === b });'],
    ['enqueue(a, { «niceness: 5» });', 'enqueue(b, { «niceness: 7» });', 'enqueue(ctx);'],
    ['a.x = kit.open({ «tint: 5» });', 'a.y = kit.open({ «glow: 7» });', 'return kit.open({ owner: b });'],
    ['a.x = kit.openFile(a, { «tint: 5» });', 'a.y = kit.openDoor(a, { «glow: 7» });', 'return kit.openSafe(b);'],
    ["kit.watch(a, «'one'», b > 1);", "kit.watch(b, «'two'», a > 1);", 'kit.watch(a, (x) => {\nreturn x > b;\n});'],
  ])('do not teach the call of %s', async (first, second, work) => {
    expect(await taken(first, second, ...work.split('\n'))).toEqual([]);
  });
});

it('leaves the earlier steps of a chain', async () => {
  const query = (mark = '') => ["a.rows = db.from('a')", ".where('owner', b)", `.comment('list')${mark}`, '.all();'];
  expect(await taken(...query(' // no'), ...query(' // no'), ...query())).toEqual([".comment('list')"]);
});

it('learns an attribute only for the element that the marks share', async () => {
  const marks = ['<Confetti disabled={«a > 1»} />', '<Confetti disabled={«b > 1»} />'];
  const [later, work] = ['disabled={ctx.late}', 'disabled={ctx.unpaid}'];
  const code = ['return <>', ...marks, '<Confetti', later, '/><button', work, '/></>;'];
  expect(await taken(...code)).toEqual([later]);
});

it('learns a folder of fixtures before a name that the app has too', async () => {
  const priced = module('', 'a.price = b;', 'b.two(a);');
  const fixtures = ['a', 'b', 'c'].map((name) => `src/fixtures/${name}.js`);
  const app = ['cart', 'order', 'shelf', 'till'].map((name) => `src/shop/${name}.js`);
  const project = reviewing(Object.fromEntries([...fixtures, ...app].map((path) => [path, priced])));
  await project.dismiss(...fixtures.map((path) => `${path}:2`));
  expect((await project.learn()).rules.map(({ trait }) => trait.name)).toEqual(['src/fixtures/**']);
});

it('learns an element, and the conditions that choose nothing else', async () => {
  const shown = (condition: string, element = 'Confetti') => `{${condition} && <${element} data={a} />}`;
  const marks = ['a.won', 'b.won'].map((condition) => shown(`«${condition}»`));
  const later = shown('ctx.won');
  expect(await taken('return <>', ...marks, later, shown('a.paid', 'Events'), '</>;')).toEqual([later]);
});

it('takes a learned call whose failure is ignored, and not one whose failure is handled', async () => {
  const calls = ['(a)', '(b)', '(ctx).catch(() => {})', '(ctx).catch(() => ctx.undo())'].map(
    (rest) => `kit.audit${rest};`,
  );
  const project = reviewing({ 'a.js': module(head, ...calls) });
  await project.dismiss('a.js:2', 'a.js:3');
  await project.learn();
  expect((await project.takenBy('learned')).filter((place) => /:[45]$/.test(place))).toEqual(['a.js:4']);
});

it('spares the methods of a receiver that store or check', async () => {
  const code = ['kit.flash(a); // no', 'kit.wiggle(a); // no', 'kit.glow(b);', 'kit.logout();', 'kit.saveCart(a);'];
  expect(await taken(...code)).toEqual(['kit.glow(b);']);
});

it('leaves the filter before a sort that has a learned shape', async () => {
  const sorted = (list: string) => `${list}.sort((x, y) => x.rank - y.rank);`;
  const marks = ['a', 'b', 'ctx'].map((list) => `${sorted(list)} // no`);
  expect(await taken(...marks, sorted('a.tags'), sorted('a.filter((x) => x.owner === b)'))).toEqual([sorted('a.tags')]);
});

it.each([
  ['return a.net + b;', ['src/billing/**']],
  ['return a.owner === b;', []],
])('learns a folder that also has `%s` as %j', async (line, expected) => {
  const noise = ['one(a);', 'a.two = b;', 'return a > b;'];
  const project = reviewing({
    ...Object.fromEntries([...noise, line].map((body, index) => [`src/billing/b${index}.js`, module('', body)])),
    'src/shop.js': module('', ...Array.from({ length: 12 }, (_, index) => `ctx.sell${index}(a);`)),
  });
  await project.dismiss(...noise.map((_, index) => `src/billing/b${index}.js:2`));
  expect((await project.learn()).rules.map(({ trait }) => trait.name)).toEqual(expected);
});

it('learns a kind of file in any language, and not what each of them exports', async () => {
  const paths = ['a.cosmos.jsx', 'b.cosmos.jsx', 'c.cosmos.tsx'];
  const project = reviewing({
    ...Object.fromEntries(paths.map((path, index) => [path, `export default () => <Cart p${index}={n > 1} />;`])),
    'auth.js': 'export default (doc, user) => doc.owner === user.id;',
    'shop.js': module('', 'one(a);', 'two(a);', 'three(a);'),
  });
  await project.dismiss(...paths.map((path) => `${path}:1`));
  expect((await project.learn()).rules.map(({ trait }) => trait.name)).toEqual(['**/*.cosmos.*']);
});
