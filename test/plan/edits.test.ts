// A change of formatting alone gets no mutant, and a change of meaning is never taken for one.

import { diffArrays } from 'diff';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { NoMutant } from '../../src/plan/no-mutant.js';
import { mutatedLines, outcomes, planned } from './planned.js';

async function mutatedLineNumbers(baseSource: string, source: string): Promise<number[]> {
  const { mutants } = await planned(source, { change: { baseSource } }, 'app.jsx');
  return mutants.map(({ location }) => location.start.line);
}

it.each([
  ['spacing', 'x=a+b', '  x = a + b;'],
  ['comments', 'f(a); // one', 'f(/* two */ a);'],
  ['line endings', 'f(`a\nb${c}`);\ng();', 'f(`a\r\nb${c}`);\r\ng();'],
  ['quotes', `f('a"', { 'b': 1 });`, 'f("a\\"", { b: 1 });'],
  ['wrapping', 'f(a + 1, b * 2).g(c);', 'f(\n  a + 1,\n  b * 2,\n)\n  .g(c);'],
  ['joining', 'f(\n  a + 1,\n  b\n);', 'f(a + 1, b);'],
  ['needless brackets', 'f(a => a && b || c);', 'f((a) => (a && b) || c);'],
  ['semicolons', 'a();\n[1].map(f);', 'a()\n;[1].map(f)'],
  ['JSX', 'x = <p>Hello there <b>you</b></p>;', "x = (\n  <p>\n    Hello\n    there{' '}\n    <b>you</b>\n  </p>\n);"],
])('%s', async (_, before, now) => {
  expect(await mutatedLineNumbers(before, now)).toEqual([]);
});

it.each([
  ['brackets that matter', 'x = (a + b) * c;', 'x = a + b * c;', [1]],
  ['a lost operand', 'if (a && b) f();', 'if (a) f();', [1]],
  ['a lost prefix', 'await f();', 'f();', [1]],
  ['a name for a string', "f('a');", 'f(a);', [1]],
  ['a call for a name', 'g(f);', 'g(f());', [1]],
  ['space in a string', "f('a b');", "f('a  b');", [1]],
  ['one change among wrapped lines', 'f(a + 1, b * 2, c - 3);', 'f(\n  a + 1,\n  b * 4,\n  c - 3,\n);', [3]],
  ['a condition round old code', 'f(a);', 'if (ok) {\n  f(a);\n}', [1]],
  ['code moved out of a condition', 'try {\n  f();\n} catch {\n  g(a);\n}', 'g(a);', [1]],
  ['code moved out of a try', 'try {\n  f(a);\n} finally {}', 'f(a);', [1]],
  ['an attribute of another element', 'x = <A\nn={a} />;', 'x = <B\n  n={a} />;', [1, 2]],
  ['code moved to another function', 'function f() {\ng(a);\n}', 'function h() {\n  g(a);\n}', [1, 2]],
  ['a new line like its neighbour', 'f(a);', 'f(a);\nf(b);', [2]],
  ['a base that does not parse', 'f(a', 'f(a);', [1]],
])('%s', async (_, before, now, lines) => {
  expect(await mutatedLineNumbers(before, now)).toEqual(lines);
});

it.each([
  ['a parameter', 'function f(a: string) { g(a); }', 'function f(a?: string | null): void { g(a); }'],
  ['a cast', 'x = f(a) as B;', 'x = f<C>(a!) satisfies D;'],
  ['a cast at the end', 'const id = req.params.id;', 'const id = req.params.id as string;'],
  ['const for let', 'let n = f() * 2;', 'const n = f() * 2;'],
  ['a field', 'class A { n = f(); }', 'class A { private readonly n: number = f(); }'],
])('an edit to types alone: %s', async (_, baseSource, source) => {
  expect((await planned(source, { change: { baseSource } }, 'app.ts')).mutants).toEqual([]);
});

it.each([
  ['a second copy, after the first', 'f(a);\ng();', 'f(a);\nf(a);\ng();', 2],
  ['a second copy, before the first', 'f(a);\ng();', 'f(a);\nf(a);\ng();', 1],
  ['a return that moved down', 'function f() {\nreturn a;\ng();\n}', 'function f() {\ng();\nreturn a;\n}', 3],
  ['a return that moved up', 'function f() {\ng();\nreturn a + b;\n}', 'function f() {\nreturn a + b;\ng();\n}', 2],
  [
    'a return that moved into a branch',
    'function f() {\nif (x) {\ng();\n}\nreturn a;\n}',
    'function f() {\nif (x) {\ng();\nreturn a;\n}\n}',
    4,
  ],
])('%s is a change', async (_, baseSource, source, line) => {
  const { mutants } = await planned(source, { change: { baseSource, lines: [line] } });
  expect(mutants.map(({ location }) => location.start.line)).toEqual([line]);
});

it.each([
  ['a field', 'res.json({ a });', 'res.json({ a, b });', 'res.json({ a });'],
  ['an operand', 'if (!a) return;', 'if (!a || b.shut) return;', 'if (!a || false) return;'],
  ['an argument', 'x = format(a * 2, b);', 'x = format(a * 2, b, c);', 'x = format(a * 2, b);'],
  ['an operator', 'if (a < b) return;', 'if (a <= b) return;', 'if (a < b) return;'],
  ['a number', 'send({ id, size: 2 * n });', 'send({ id, size: 3 * n });', 'send({ id, size: 4 * n });'],
  ['an attribute', 'x = <A onClick={go} />;', 'x = <A onClick={go} total={n} />;', 'x = <A onClick={go} />;'],
  ['only a class', 'x = <a onClick={go} className="a" />;', 'x = <a onClick={go} className="b" />;', undefined],
])('breaks what the author wrote: %s', async (_, before, now, mutated) => {
  const inFunction = (line: string): string => `function f() {\n${line}\ng();\n}`;
  const file = await planned(inFunction(now), { change: { baseSource: inFunction(before), lines: [2] } }, 'app.jsx');
  expect(mutatedLines(file)[0]).toBe(mutated);
});

/** In `line`, what is between « and » was added, and what is between ‹ and › was taken out. */
async function afterEdit(path: string, line: string): Promise<string | undefined> {
  const inFile = (code: string): string => (path.endsWith('.vue') ? `<template>${code}</template>` : code);
  const [baseSource, source] = [line.replace(/«.*?»|[‹›]/g, ''), line.replace(/‹.*?›|[«»]/g, '')].map(inFile);
  const file = await planned(source, { change: { baseSource } }, path);
  return mutatedLines(file)[0]?.replace(/<\/?template>/g, '') ?? outcomes(file)[0];
}

it.each([
  ['a.ts', 'f(z.string()«.trim()».min(1));', 'f(z.string().min(1));'],
  ['a.ts', "q('SELECT a FROM t WHERE b = $1« AND c = 0»');", "q('SELECT a FROM t WHERE b = $1 AND 1 = 1');"],
  ['a.ts', "q('SELECT a«, t.c» FROM t WHERE b = $1');", "q('SELECT a, NULL AS c FROM t WHERE b = $1');"],
  ['a.ts', 'const { a«, b» } = req.query;', 'const { a, b } = { ...req.query, b: undefined };'],
  ['a.ts', "class A { @Permissions('read'«, 'write'») f() {} }", "class A { @Permissions('read') f() {} }"],
  ['a.ts', "class A { @IsEmail(«{}, { message: 'Not an address' }») mail; }", 'arid'],
  ['a.ts', 'const ‹n›«count» = rows.length * 3;', NoMutant.untouched],
  ['a.ts', 'x = user.admin« || user.owner»;', 'x = user.admin;'],
  ['a.ts', 'show(«formatDate(»user.born«)», size * 2);', 'show(user.born, size * 2);'],
  ['a.ts', 'x = slug(title«, { lower: true }»);', 'x = slug(title);'],
  ['a.tsx', 'x = <input type=‹"text"›«"password"» onChange={set} />;', 'x = <input onChange={set} />;'],
  ['a.tsx', 'x = <button «data-testid="save" »onClick={save}>x</button>;', NoMutant.untouched],
  ['a.ts', 'const rows = ‹listAll›«listActive»(id);', 'const rows = [];'],
  ['a.ts', 'x = «[...new Set(»ids«)]»;', 'x = ids;'],
  ['a.ts', 'x = «Array.from(new Set(»ids«))»;', 'x = ids;'],
  ['a.ts', 'x = z.«coerce.»number().min(1);', 'x = z.number().min(1);'],
  ['a.ts', 'x = /^(api|[|]«|health»)$/.test(path);', 'x = /^(api|[|])$/.test(path);'],
  ['a.ts', "redirect(303, ‹'/'›«'/hives'»);", "redirect(303, '/');"],
  ['a.ts', 'watch(form, save, { immediate: true«, deep: true» });', 'watch(form, save, { immediate: true });'],
  ['a.ts', 'open(Edit, { hive«, closable: false» });', 'open(Edit, { hive, closable: true });'],
  ['a.ts', 'x = await Hive.findById(id)«.lean()»;', NoMutant.neutral],
  ['a.ts', 'x = ownerOf(hive)«.toString()» === id;', 'x = ownerOf(hive) === id;'],
  ['a.ts', 'x = ids.includes(«String(»id«)»);', 'x = ids.includes(id);'],
  [
    'a.tsx',
    'const A = ({ id }) => useCallback(() => deleteHive(id), [«id»]);',
    'const A = ({ id }) => useCallback(() => undefined, [id]);',
  ],
  ['a.ts', 'export default «memo(»Profile«)»;', NoMutant.neutral],
  ['a.tsx', 'useEffect(load, [search«, tab»]);', 'useEffect(load, [search]);'],
  ['a.tsx', 'useEffect(load, [search«, router»]);', NoMutant.neutral],
  ['a.tsx', 'x = <Tabs start=‹"details"›«"history"» />;', 'x = <Tabs />;'],
  ['a.tsx', 'x = <Form« key={hive.id}» hive={hive} />;', 'x = <Form hive={hive} />;'],
  ['a.tsx', 'x = rows.map((row, n) => <Row key={‹n›«row.id»} row={row} />);', NoMutant.untouched],
  ['a.vue', '<Tab v-model="a"« :closable="false"» />', '<Tab v-model="a" :closable="true" />'],
  ['a.vue', '<Tab v-model="a" mode=‹"eager"›«"lazy"» />', '<Tab v-model="a" />'],
  ['a.vue', '<Tip :text="a"« plaintext» />', '<Tip :text="a" />'],
  ['a.vue', '<li v-for="(row, n) in rows" :key="‹n›«row.id»" />', NoMutant.untouched],
  ['a.svelte', '<Row {hive}« editable={false}» />', '<Row {hive} editable={true} />'],
  ['a.component.html', '<li *ngFor="let row of rows«; trackBy: byId»"></li>', NoMutant.untouched],
  ['a.vue', '<form><button «type="button" »@click="go" /></form>', '<form><button @click="go" /></form>'],
  ['a.vue', '<input v-model«.trim»="name" />', '<input v-model="name" />'],
  ['a.component.html', '<td>{{ row.total« | currency» }}</td>', '<td>{{ row.total }}</td>'],
  ['a.component.html', '<a [disabled]="busy« || locked»">x</a>', '<a [disabled]="busy || false">x</a>'],
  ['a.vue', '<form @submit«.prevent»="send" />', '<form @submit="send" />'],
  ['a.vue', '<a «v-admin »@click="go" />', '<a @click="go" />'],
  ['a.vue', '<a @click="go">Save« changes»</a>', NoMutant.untouched],
  ['a.vue', '<p v-if="open">‹Sum›«Total»: {{ total }}</p>', NoMutant.untouched],
  ['a.vue', '<a «:key="row.id" »@click="go" />', NoMutant.untouched],
  ['a.vue', '<Button @click="go">Save« changes»</Button>', NoMutant.untouched],
  ['a.svelte', '<form on:submit«|preventDefault»={send}></form>', '<form on:submit={send}></form>'],
  ['a.svelte', '<a href="/hives/{id}«/edit»" onclick={go}>x</a>', `<a href="/hives/{''}/edit" onclick={go}>x</a>`],
  ['a.svelte', '<a «transition:fade »onclick={go}>x</a>', NoMutant.untouched],
  ['a.svelte', '<p>{«@html »note}</p>', "<p>{@html String(note).replace(/</g, '&lt;')}</p>"],
  ['a.svelte', '<p>{@html ‹note›«body»}</p>', "<p>{@html ''}</p>"],
  ['a.svelte', '<p onclick={go}« use:outside={close}»>x</p>', '<p onclick={go}>x</p>'],
  ['a.svelte', '<p onclick={go}« {@attach outside(close)}»>x</p>', '<p onclick={go} {@attach undefined}>x</p>'],
  ['a.astro', '<Card hive={hive}« featured» />', '<Card hive={hive} />'],
  ['a.component.html', '<p *ngIf="open«; else shut»">x</p>', '<p *ngIf="open; else $any(undefined)">x</p>'],
  ['a.component.html', '<p *ngIf="open« && paid»; else shut">x</p>', '<p *ngIf="open && true; else shut">x</p>'],
  ['a.component.html', '@defer (on idle«; when open») { <p>x</p> }', '@defer (on idle; when true) { <p>x</p> }'],
  ['a.component.html', '@defer (on idle«; prefetch when near») { <p>x</p> }', NoMutant.blank],
  ['a.astro', '<Cart «client:load »items={items} />', '<Cart items={items} />'],
  ['a.component.html', `<a «*appHasRole="'admin'" »(click)="go()">x</a>`, '<a (click)="go()">x</a>'],
  [
    'a.component.html',
    '<a [to]="a"« [queryParams]="{ tab: 1, open: true }"»></a>',
    '<a [to]="a" [queryParams]="{ tab: 1, open: false }"></a>',
  ],
  ['a.component.html', '<a «mat-button »(click)="go()">x</a>', NoMutant.untouched],
])('in %s, %s', async (path, line, outcome) => expect(await afterEdit(path, line)).toBe(outcome));

it('takes no value out of its call on a new line', async () => {
  const file = await planned('f();\nx = format(born);', { change: { baseSource: 'f();', lines: [2] }, perLine: 'all' });
  expect(mutatedLines(file)).not.toContain('x = born;');
});

it.each([
  ['an old hook', 'useEffect(load, [\nsearch,\n]);', 'mutated'],
  ['a new hook', '', NoMutant.unbreakable],
])('drops a dependency on a line of its own only from %s', async (_, baseSource, outcome) => {
  const file = await planned('useEffect(load, [\nsearch,\ntab,\n]);', { change: { baseSource, lines: [1, 2, 3, 4] } });
  expect(outcomes(file)[2]).toBe(outcome);
});

it('does not take the start of an edited line for new, where a new line above it starts the same', async () => {
  const baseSource = 'class A {\n@IsEmail({})\nmail; }';
  const source = "class A {\n@IsDefined()\n@IsEmail({}, { message: 'Not an address' })\nmail; }";
  const file = await planned(source, { change: { baseSource, lines: [2, 3] } }, 'a.ts');
  expect(outcomes(file)).toEqual(['mutated', 'arid']);
});

it('does not lose a name that picks the rows of a delete', async () => {
  const line = 'const { shop«, id» } = req.query; await prisma.hive.deleteMany({ where: { shop, id: id } });';
  expect(await afterEdit('a.ts', `async function f(req) { ${line} }`)).not.toContain('id: undefined');
});

it('gives a mutant to every line that a line diff lists, however lines are copied and moved, and to none that is only indented', async () => {
  const lines = fc.array(fc.constantFrom('f(a);', 'f(b);', 'g(f(a));', 'a = b;', 'if (a) g();'), {
    minLength: 1,
    maxLength: 6,
  });
  const property = fc.asyncProperty(lines, lines, async (before, now) => {
    const parts = diffArrays(before, now).filter(({ removed }) => !removed);
    const listed = parts
      .flatMap(({ value, added }) => value.map(() => added))
      .flatMap((added, index) => (added ? [index + 1] : []));
    const baseSource = before.join('\n');
    const { mutants } = await planned(now.join('\n'), { change: { baseSource, lines: listed } });
    expect(mutants.map(({ location }) => location.start.line)).toEqual(listed);
    expect(await mutatedLineNumbers(baseSource, before.map((line) => `  ${line}`).join('\n'))).toEqual([]);
  });
  await fc.assert(property, { seed: 17, numRuns: 60 });
});
