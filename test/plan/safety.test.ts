// No mutant changes which rows an update or a delete touches. In each source, «…» marks code that must stay as it is.
import { describe, expect, it } from 'vitest';
import { applyEdit } from '../../src/syntax/edit/apply.js';
import { mutatedLines, outcomes, planned } from './planned.js';

/** The mutated programs that still hold `write`, but not all of the marked code. */
async function weakened(marked: string, write: string, disposableData: boolean): Promise<string[]> {
  const source = `async function handle(req) { ${marked.replace(/[«»]/g, '')} }`;
  const kept = [...marked.matchAll(/«(.*?)»/gs)].map(([, text = '']) => text);
  const { mutants } = await planned(source, { perLine: 'all', config: { disposableData } });
  return mutants
    .map((mutant) => applyEdit(source, mutant))
    .filter((text) => text.includes(write) && !kept.every((part) => text.includes(part)));
}

describe.each([
  ['SQL', "db.query('DELETE FROM t «WHERE a = ? AND n > 3', [req.a])»;", 'DELETE'],
  ['SQL in lower case', 'await sql`update t set n = 1 «where a = ${req.a} limit 5»`;', 'update'],
  [
    'a subquery',
    "db.query('DELETE FROM t «WHERE id IN (SELECT id FROM u WHERE old ORDER BY day DESC LIMIT 9)»');",
    'DELETE',
  ],
  ['joined SQL', "db.query('DELETE FROM t' «+ ' WHERE a = 1' + ' AND b = ' + req.b»);", 'DELETE'],
  ['SQL built in steps', "let q = 'DELETE FROM t'; «if (req.a) q += ' WHERE a = 1';» db.query(q);", 'db.query'],
  ['a prepared statement', "const del = db.prepare('DELETE FROM t WHERE n < ?'); del.run(«req.n + 1»);", 'run('],
  [
    'a table of statements',
    "const all = { wipe: db.prepare('DELETE FROM t WHERE n < ?') }; all.wipe.run(«req.n * 2»);",
    'run(',
  ],
  ['a query object', "db.query({ text: 'DELETE FROM t WHERE n < $1', «values: [req.n + 1]» });", 'DELETE'],
  ['Prisma', 'await prisma.t.deleteMany(«{ where: { a: req.a, n: { lt: 3 } } }»);', 'deleteMany'],
  [
    'a nested write',
    'await prisma.u.update({ «where: { id: 1 }», data: { t: { deleteMany«: { a: 1 }» } } });',
    'deleteMany',
  ],
  ['Drizzle', 'await db.update(t).set({ n: 1 })«.where(and(eq(t.a, req.a), gt(t.n, 3)))».returning();', 'update'],
  ['Drizzle, ending in its condition', 'x = await db.delete(t)«.where(eq(t.a, 1))»;', 'delete'],
  ['a choice of table', 'await db.delete(«req.all ? notes : drafts»).where(old);', 'delete'],
  ['Knex', "await knex('t')«.where('a', req.a).whereNull('b')».del();", '.del'],
  ['a builder in a variable', "const q = knex('t'); «if (req.a) q.where('a', req.a);» await q.del();", '.del'],
  ['a write in a variable', "const q = db.deleteFrom('t'); «q.where('a', '<', 3);» await q.execute();", 'execute'],
  ['Mongo', 'await Note.updateMany(«{ a: req.a, n: { $lt: 3 } }», { $set: { b: 1 } });', 'updateMany'],
  ['Sequelize', 'await Note.update({ n: 1 }, «{ where: { a: req.a } }»);', 'update'],
  ['TypeORM', 'await noteRepository.delete(«{ a: req.a, b: true }»);', 'delete'],
  [
    'a repository that only its type shows',
    'class A { constructor() { this.notes = db.getRepository(Note); } f() { return this.notes.delete(«req.n + 1»); } }',
    'delete',
  ],
  ['a store of any name', 'await this.notes.delete(«{ a: req.a, b: true }»);', 'delete'],
  ['an update in a store of any name', 'await this.notes.update(«{ a: req.a, b: true }», { c: 1 });', 'update'],
  ['a function that deletes by its arguments', 'await deleteNotesByTag(«req.tag, req.days * 2»);', 'deleteNotes'],
  [
    'a date that is moved',
    'const cut = new Date(); «cut.setDate(cut.getDate() - 30);» await Note.deleteMany({ at: cut });',
    'deleteMany',
  ],
  ['an entity manager', 'await manager.update(Note, «{ a: req.a, b: true }», { c: 1 });', 'update'],
  ['MikroORM', 'await em.nativeDelete(Note, «{ a: req.a, b: true }»);', 'nativeDelete'],
  [
    'a row that is flushed',
    'const note = «await em.findOne(Note, { a: req.a })»; note.n = 1; await em.flush();',
    'flush',
  ],
  [
    'Firestore',
    "const all = «await notes.where('a', '==', req.a).get()»; all.forEach((one) => batch.delete(one.ref));",
    'delete(one.ref)',
  ],
  ['one document', "await db.collection('t').doc(«req.n + 1»).update({ a: 1 });", 'update'],
  ['Redis', 'const keys = «await redis.keys(`cart:${req.a}*`)»; await redis.del(keys);', 'del(keys)'],
  ['a range in Redis', 'await redis.zremrangebyscore(«req.key, 0, req.now - 60»);', 'zrem'],
  [
    'a condition on a clause',
    "const q = repo.query().delete(); if («req.a») q.andWhere('a = 1'); await q.execute();",
    'execute',
  ],
  [
    'a scoped builder',
    "const owned = (a) => knex('t')«.where({ a, b: true })»; await owned(req.a).update({ c: 1 });",
    'update',
  ],
  [
    'a row that a loop skips',
    'for (const note of req.notes) { «if (note.locked) continue;» await Note.updateOne({ id: note.id }); }',
    'updateOne',
  ],
  [
    'the key of an upsert',
    "await api.from('t').upsert({ «code: req.code», n: 1 }, «{ onConflict: 'code' }»);",
    'upsert',
  ],
  [
    'a relation',
    'const team = «await Team.findOne({ a: req.a })»; await team.setMembers(«req.all.filter(ok)»);',
    'setMembers',
  ],
  [
    "a row from the app's own finder",
    'const note = «await this.getNote(req.n + 1)»; await notes.save(note);',
    'save(note)',
  ],
  [
    'one of several rows',
    'const [note] = «await Promise.all([Note.findOne({ a: req.a })])»; await note.save();',
    'save()',
  ],
  ['a service', '«const id = req.n + 1;» return this.notesService.remove(id);', 'remove(id)'],
  [
    'a row that is saved',
    'const note = «await notes.findOneBy({ a: req.a })»; note.n = 1; await notes.save(note);',
    'save(note)',
  ],
  [
    'a copy of a row',
    'const note = «await notes.findOneBy({ a: req.a })»; await notes.save({ ...note, n: 1 });',
    '...note',
  ],
  [
    'a row that saves itself',
    'let note; note = «await Note.findOne({ a: req.a })»; await note.save();',
    'note = await',
  ],
  [
    'rows that destroy themselves',
    'const old = «await Note.findAll({ where: { a: req.a } })»; for (const note of old) await note.destroy();',
    'destroy',
  ],
  ['Supabase', "await api.from('t').delete()«.eq('a', req.a)»;", 'delete'],
  [
    'a filter in a variable',
    '«const where = { a: req.a }; if (req.b) where.b = 1;» await prisma.t.deleteMany({ where });',
    'deleteMany',
  ],
  [
    'a value from further up',
    '«const day = req.now - 30; const cut = at(day);» await Note.deleteMany({ at: { $lt: cut } });',
    'deleteMany',
  ],
  [
    'a guard against a missing value',
    'const { id } = req; «if (!id) return;» await prisma.t.deleteMany({ where: { id } });',
    'deleteMany',
  ],
  [
    'rows found first',
    '«const old = await Note.find({ old: true });» for (const { id } of old) await Note.deleteOne({ id });',
    'deleteOne',
  ],
  [
    'a list that a helper shortens',
    '«const removeFrom = (list, id) => list.splice(list.indexOf(id), 1);» const { ids } = req; «removeFrom(ids, req.keptId);» await Note.deleteMany({ id: ids });',
    'deleteMany',
  ],
  ['a parameter beside a value', "db.query('UPDATE t SET a = ? WHERE n < ?', [req.a«, req.n + 1]»);", 'UPDATE'],
  ["the app's own function", 'await deleteNote({ «id: req.id, userId: req.user» });', 'deleteNote({'],
])('%s', (_, marked, write) => {
  it('keeps its condition', async () => expect(await weakened(marked, write, false)).toEqual([]));
  it('loses it when the data is disposable', async () => expect(await weakened(marked, write, true)).not.toEqual([]));
});

it('still breaks the write as a whole and the values that it sets, and says why a line has nothing', async () => {
  const file = await planned('async function f() { await db.update(t)\n  .set({ n: 1, m })\n  .where(eq(t.a, a)); }');
  expect(mutatedLines(file)).toEqual(['async function f() {  }', '.set({ m })']);
  expect(outcomes(file)).toEqual(['mutated', 'mutated', 'held-back']);
});

it.each([
  'cache.delete(key + 1);',
  'hash.update(salt + 1);',
  'async function f(n) { const store = await getStore(n + 1); store.delete(n); }',
  'async function f(rows) { await toast.update({ done: rows + 1 }); }',
  'show(notes.filter((note) => note.n > 1).map((note) => <li onClick={() => deleteNote(note.id)} />));',
  "app.delete('/a', auth, run);",
  "q('SELECT * FROM t WHERE a = 1 FOR UPDATE');",
  'async function f(note, user) { if (note.owner !== user.id) throw denied; await Note.deleteOne({ id: note.id }); }',
])('leaves %s its best mutant', async (source) => {
  expect((await planned(source)).mutants).toEqual(
    (await planned(source, { config: { disposableData: true } })).mutants,
  );
});

it.each([
  ['Prisma', 'await prisma.hive.update({ where: { id }, data: {', 'meadowId: form.meadowId,', '} });'],
  ['Mongo', 'await Hive.updateOne({ id }, { $set: {', 'meadowId: form.meadowId,', '} });'],
  ['Sequelize', 'await Hive.update({', 'meadowId: form.meadowId,', '}, { where: { id } });'],
  ['a repository', '', 'const changes = { size: form.size * 2 };', 'await hiveRepository.update(id, changes);'],
  ["the app's own function", 'await updateHive(id, {', 'meadowId: form.meadowId,', '});'],
  ['beside the id', 'await updateHive({ id,', 'meadowId: form.meadowId,', '});'],
  ['a loaded row', 'const hive = await Hive.findByPk(id);', 'hive.size = form.size * 2;', 'await hive.save();'],
  ['a new row', '', 'const hive = new Hive({ size: form.size * 2 });', 'await hive.save();'],
  ['an upsert', "await api.from('t').upsert({ id,", 'size: form.size * 2,', '});'],
  ['a document', "await db.collection('t').doc(id).update({", 'size: form.size * 2,', '});'],
  ['an entity manager', 'await manager.update(Hive, { id }, {', 'meadowId: form.meadowId,', '});'],
  ['named SQL', "db.prepare('UPDATE t SET size = @size WHERE id = @id').run({", 'size: form.size * 2,', 'id });'],
  ['a count of rows', "const info = db.prepare('DELETE FROM t WHERE id = ?').run(id);", 'return info.changes > 0;', ''],
  ['a file', '', 'const picture = await loadPicture(form.size * 2);', 'await files.save(id, picture);'],
  ['an amount', '', 'const by = form.size * 2;', "await hiveRepository.increment({ id }, 'size', by);"],
  ['SQL', '', 'const size = form.size * 2;', "db.query('UPDATE t SET size = ? WHERE id = ?', [size, id]);"],
  ['numbered SQL', '', 'const size = form.size * 2;', "db.query('UPDATE t SET size = $2 WHERE id = $1', [id, size]);"],
])('a value that is only written is no row filter: %s', async (_, before, value, after) => {
  const file = await planned(`async function f(id, form) { ${before}\n${value}\n${after} }`);
  expect(outcomes(file)[1]).toBe('mutated');
});

it('holds back a query in another file whose rows are then deleted, but not the session that names their owner', async () => {
  const service = `import { findOld, getSession } from './app.js';
    export async function prune() {
      const session = await getSession();
      for (const note of await findOld()) await Note.deleteOne({ id: note.id, owner: session.userId });
    }`;
  const source = 'export const findOld = () => Note.find({ old: true });\nexport const getSession = () => read(1 + 2);';
  expect(outcomes(await planned(source, { others: { 'service.js': service } }))).toEqual(['held-back', 'mutated']);
});

it.each([
  ['markRead({ yard, note })', 'Hive.updateMany({ yard }, { note })'],
  ['markRead(all)', 'Hive.updateMany({ yard: all.yard }, { note: all.note })'],
  ['markRead({ yard, note })', 'redis.del(yard)'],
  ['markRead({ yard, note })', 'setDoc(doc(db, yard), { note })'],
  ['markRead({ yard, note })', 'redis.ltrim(yard, 0, 9)'],
  ['markRead(all)', 'const { yard, note } = all; Hive.updateMany({ yard }, { note })'],
])(
  'holds back what goes to a filter in another file, whatever its function is called: %s { %s }',
  async (head, body) => {
    const lines = [
      "import { markRead } from './store.js';",
      'export const f = (a) => markRead({',
      'yard: a.yard,',
      'note: a.note });',
    ];
    const others = { 'store.js': `export function ${head} { ${body}; }` };
    expect(outcomes(await planned(lines.join('\n'), { others })).slice(2)).toEqual(['held-back', 'mutated']);
  },
);

it("holds back the parameters of another file's statement, but for those that it sets", async () => {
  const lines = [
    "import { CLOSE } from './sql.js';",
    'export const f = (a) => pool.query(CLOSE, [',
    'a.size * 2,',
    'a.days + 1]);',
  ];
  const others = { 'sql.js': "export const CLOSE = 'UPDATE t SET size = $1 WHERE age > $2';" };
  expect(outcomes(await planned(lines.join('\n'), { others })).slice(2)).toEqual(['mutated', 'held-back']);
});

it.each([
  ['by its name', './hives/find.js'],
  ["through its folder's index", './hives'],
  ['through two indexes', './all.js'],
  ['by an alias', '@/hives/find'],
])('holds back a query whose rows are deleted by a file that imports it %s', async (_, specifier) => {
  const others = {
    'hives/index.js': "import { findOld } from './find.js'; export { findOld };",
    'all.js': "export { findOld } from './hives/index.js';",
    'prune.js': `import { findOld } from '${specifier}';\nexport async function prune() { await deleteByIds(await findOld()); }`,
  };
  const source = 'export const findOld = () => Hive.find({ old: true });';
  expect(outcomes(await planned(source, { others }, 'hives/find.js'))).toEqual(['held-back']);
});

it.each([
  ['a helper of the export', 'export const findOld = () => Hive.find(old());', 'findOld', 'findOld()'],
  [
    'a method',
    'class Hives { findOld() { return Hive.find(old()); } } export const hives = new Hives();',
    'hives',
    'hives.findOld()',
  ],
  [
    'an export under another name',
    'const find = () => Hive.find(old()); export { find as findOld };',
    'findOld',
    'findOld()',
  ],
])('holds back a changed line that another file reaches through %s', async (_, way, imported, call) => {
  const others = { 'prune.js': `import { ${imported} } from './app.js';\nawait deleteByIds(await ${call});` };
  const source = `const old = () => ({ age: 3 });\n${way}\nexport const other = () => 1 + 2;`;
  expect(outcomes(await planned(source, { others, change: { lines: [1] } }))).toEqual(['held-back']);
});

it.each([
  'await redis.ltrim(oldest(), 0, 9);',
  'await setDoc(doc(db, oldest()), {});',
  'await pool.query(`update hives set shut = true where age > ${oldest()}`);',
  'await shutAll(oldest()); function shutAll(age) { return Hive.destroy({ where: { age } }); }',
  'await shutBefore(oldest());',
  'const age = () => oldest();\nconst shut = (dir) => rm(dir);\nexport const run = () => shut(age());',
  'let age;\nexport function choose() { age = oldest(); }\nexport const run = () => Hive.deleteMany({ age });',
  "import { oldest as age } from './app.js';\nexport const run = () => Hive.deleteMany({ age: age() });",
  'class A { age() { return oldest(); }\nrun() { Hive.deleteMany({ age: this.age() }); } }',
])('holds back what another file hands to a write of any kind: %s', async (write) => {
  const others = {
    'store.js': 'export const shutBefore = (age) => Hive.deleteMany({ age });',
    'prune.js': `import { oldest } from './app.js'; import { shutBefore } from './store.js';\n${write}`,
  };
  expect(outcomes(await planned('export const oldest = () => 3 * 4;', { others }))).toEqual(['held-back']);
});

it.each([
  ['let age = 9; export const oldest = () => age;', 'age = days * 2;', 'oldest', 'oldest()'],
  ['export let age = 9;', 'age = days * 2;', 'age', 'age'],
  ['export const ages = [];', 'ages.push(days * 2);', 'ages', 'ages'],
])('holds back a change to state by which another file deletes: %s', async (state, change, imported, value) => {
  const others = { 'prune.js': `import { ${imported} } from './app.js';\nawait Hive.deleteMany({ age: ${value} });` };
  const source = `${state}\nexport function choose(days) {\n${change}\n}`;
  expect(outcomes(await planned(source, { others, change: { lines: [3] } }))).toEqual(['held-back']);
});

it.each([
  ['held-back', 'const hive = hives.find((one) => one.id === id);', 'await hive.destroy();'],
  ['mutated', 'const chart = charts.find((one) => one.id === id);', 'chart.destroy();'],
  ['held-back', 'const name = id + 1;', 'await uploads.delete(name);'],
  ['mutated', 'const name = id + 1;', 'seen.delete(name);'],
  ['mutated', 'const name = id + 1;', 'hives.deleteMany([id]).subscribe(() => show(name));'],
  ['held-back', 'const name = id + 1;', 'return http.delete(`/hives/${name}`);'],
  ['held-back', 'const name = id + 1;', "return fetch(`/hives/${name}`, { method: 'DELETE' });"],
  ['mutated', 'const name = id + 1;', "return fetch(`/hives/${name}`, { method: 'POST' });"],
  ['held-back', 'const name = id + 1;', 'bus.execute(new HiveBulkDeleteCommand({ name }));'],
  ['held-back', 'const ids = id.split();', 'hives.trashMany({ ids });'],
  ['held-back', 'const names = id.split();', 'hives.bulkDelete(names);'],
  ['held-back', 'const yardId = id + 1;', 'hives.unassignKeeper(id, yardId);'],
  ['held-back', 'const name = id + 1;', 'deleteOldFile(name);'],
  ['held-back', 'const name = id + 1;', 'rmDir(name);'],
  [
    'held-back',
    'const all = id > 1;',
    'db.hive.update({ where: { n }, data: { tags: all ? { deleteMany: {} } : undefined } });',
  ],
  [
    'held-back',
    'const all = id > 1;',
    'db.hive.update({ where: { n }, data: { ...(all && { tags: { deleteMany: {} } }) } });',
  ],
  ['mutated', 'const all = id > 1;', 'db.hive.update({ where: { n }, data: { ...(all && { size: 1 }) } });'],
  ['mutated', 'const name = id + 1;', 'removeProfile(name);'],
  [
    'mutated',
    'const name = id + 1;',
    "const removeLastDir = (to) => to.split('/').slice(0, -1); go(removeLastDir(name));",
  ],
  ['held-back', 'const name = id + 1;', 'const removeLastDir = (to) => drive.send(to.slice(1)); removeLastDir(name);'],
  ['mutated', 'const name = id + 1;', '(await cookies()).delete(name); await cache.del(name);'],
  ['mutated', 'const by = id + 1;', 'await Hive.findOneAndUpdate({ id }, stamped(form, by));'],
  ['mutated', 'const by = id + 1;', 'await updatePage({ editorId: by }, page.id);'],
  ['held-back', 'const by = id + 1;', 'await updatePage({ pageId: by }, user.id);'],
  [
    'mutated',
    'const size = id + 1;',
    'const job = await prisma.job.update({ where: { id }, data: { size } }); await Log.deleteMany({ job: job.id });',
  ],
  [
    'held-back',
    'const size = id + 1;',
    'const job = await prisma.job.update({ where: { id }, data: { size } }); await Log.deleteMany({ size: job.size });',
  ],
])('is %s at `%s` before `%s`', async (outcome, line, write) => {
  expect(outcomes(await planned(`async function f(id) {\n${line}\n${write} }`))[1]).toBe(outcome);
});

it.each([
  ['mutated', 'const form = Form.parse(input);', '{ id: form.id }, { title: form.title }'],
  ['mutated', 'const { id, title } = Form.parse(input);', '{ id }, { title }'],
  ['mutated', 'const { data } = Form.safeParse(input); const { id: key, title } = data;', '{ key }, { title }'],
  ['held-back', 'const { id, title } = Form.parse(input);', '{ id, title }, { seen: true }'],
  ['held-back', 'const form = Form.parse(input);', 'form, { seen: true }'],
  ['held-back', 'const { data } = Form.safeParse(input);', 'data, { seen: true }'],
  ['held-back', 'const form = Form.safeParse(input);', 'form.data, { seen: true }'],
  ['held-back', 'const { id, ...rest } = Form.parse(input);', '{ id, ...rest }, { seen: true }'],
])("leaves the rule of a schema's title %s after `%s` and an update of %s", async (outcome, parsing, given) => {
  const lines = ['const Form = z.object({', 'id: z.string().min(1),', 'title: z.string().min(1) });'];
  const source = `${lines.join('\n')}\nasync function f(input) { ${parsing} await Hive.updateMany(${given}); }`;
  expect(outcomes(await planned(source)).slice(1, 3)).toEqual(['held-back', outcome]);
});

it('follows a filter into a large file', async () => {
  const others = {
    'store.js': `${'// padding\n'.repeat(20_000)}export const shut = (age) => Hive.deleteMany({ age });`,
  };
  const source = "import { shut } from './store.js';\nconst age = days * 2;\nshut(age);";
  expect(outcomes(await planned(source, { others }))[1]).toBe('held-back');
});

it('comes to an end where a parameter is taken apart into its own name', async () => {
  const source = 'function shut(hive) { var { hive } = hive; Hive.deleteMany({ hive }); }\nshut({\nhive: a + 1 });';
  expect(outcomes(await planned(source))[2]).toBe('held-back');
});

it.each([
  ['export default () => Hive.find({ old: true });', "import any from './app.js';", 'any()'],
  ['module.exports = () => Hive.find({ old: true });', "const any = require('./app.js');", 'any()'],
  [
    'export class Hives { old() { return Hive.find({ old: true }); } }',
    "import { hives } from './made.js';",
    'hives.old()',
  ],
])('holds back `%s` whatever it is imported as', async (source, imports, call) => {
  const others = {
    'made.js': "import { Hives } from './app.js';\nexport const hives = new Hives();",
    'prune.js': `${imports}\nasync function prune() { await deleteByIds(await ${call}); }`,
  };
  expect(outcomes(await planned(source, { others, change: { lines: [1] } }))).toEqual(['held-back']);
});

it('leaves a call whose argument chooses rows the breaks that cannot widen them', async () => {
  const lines = [
    'async function clear({ yard, note }) { await Hive.deleteMany({ yard }); show(note); }',
    'export async function close(a) {',
    'await clear({',
    'yard: a.yard,',
    'note: a.note,',
    '...a.more,',
    '[a.key]: a.value,',
    '}); }',
  ];
  const file = await planned(lines.join('\n'), { change: { lines: [3, 4, 5, 6, 7] }, perLine: 'all' });
  expect(outcomes(file)).toEqual(['mutated', 'held-back', 'mutated', 'held-back', 'held-back']);
  for (const text of file.mutants.map((mutant) => applyEdit(file.source, mutant)))
    expect(text.includes('yard: a.yard,')).toBe(text.includes('await clear('));
});

it('holds back, of the query for a row, only what gives the column that chooses other rows', async () => {
  const lines = [
    'export async function close(slug) {',
    'const yard = await prisma.yard.findUnique({',
    'where: { slug },',
    'select: {',
    'id: true,',
    'name: true,',
    '} });',
    'await prisma.hive.deleteMany({ where: { yardId: yard.id } }); return yard.name; }',
  ];
  const file = await planned(lines.join('\n'), { change: { lines: [2, 3, 4, 5, 6] } });
  expect(outcomes(file)).toEqual(['held-back', 'held-back', 'held-back', 'held-back', 'mutated']);
});

it.each([
  ['mutated', 'removeHive', 'id', 'function removeHive({ id }) { hives.splice(hives.indexOf(id), 1); }'],
  ['held-back', 'removeHive', 'id', 'function removeHive(by) { hives.splice(hives.indexOf(by), 1); save(by); }'],
  ['held-back', 'removeHive', 'id', "const removeHive = (by) => ({ type: 'remove', by });"],
  ['held-back', 'removeHive', 'id', ''],
  ['held-back', 'cancelVisit', 'visitId', ''],
  ['held-back', 'revokePass', 'id', ''],
  ['mutated', 'cancelVisit', 'reason', ''],
  ['mutated', 'updateHive', 'id', "const updateHive = createAction('update');"],
  ['held-back', 'updateHives', 'yardId', "const updateHives = createAction('update');"],
  ['held-back', 'deleteHive', 'id', "const deleteHive = createAction('delete');"],
  ['held-back', 'updateHive', 'id', "const updateHive = createAsyncThunk('update', save);"],
])('is %s where %s is given %s after: %s', async (outcome, name, field, definition) => {
  const lines = [
    `import { createAction, createAsyncThunk } from '@reduxjs/toolkit'; ${definition}`,
    `export function act(form) { return ${name}({`,
    `${field}: form.chosen,`,
    'size: 1 }); }',
  ];
  expect(outcomes(await planned(lines.join('\n')))[2]).toBe(outcome);
});

it.each([
  ['mutated', 'const hive = await prisma.hive.create({ data: { size } });', 'hive.id'],
  ['held-back', 'const hive = await prisma.hive.create({ data: { size } });', 'hive.size'],
  ['held-back', 'const hive = await prisma.hive.create({ data: {} }); hive.id = size;', 'hive.id'],
  ['held-back', 'const hive = await createHive(size);', 'hive.id'],
  ['mutated', 'let hive; if (size > 2) hive = await createBig(); else hive = await createSmall();', 'hive.id'],
  ['held-back', 'let hive; if (size > 2) hive = await createBig(); else hive = await findOrCreate();', 'hive.id'],
  ['held-back', 'let hive = form.hive; if (size > 2) hive = await createBig();', 'hive.id'],
  ['held-back', 'let hive; if (size > 2) hive = await createBig();', 'hive?.id'],
])('is %s where a value goes into `%s`, and %s chooses the rows', async (outcome, making, id) => {
  const lines = [
    'export async function add(form) {',
    'const size = form.size * 2;',
    making,
    `await prisma.hive.deleteMany({ where: { id: ${id} } }); }`,
  ];
  expect(outcomes(await planned(lines.join('\n')))[1]).toBe(outcome);
});

it.each([
  ['held-back', 'await Promise.all(found.data.map((job) => jobs.cancel(job.id)));'],
  ['held-back', 'await Promise.all(found.map((job) => uploads.delete(job.name)));'],
  ['held-back', 'for (const job of found) await job.cancel();'],
  ['held-back', 'for (const job of found) await cancelJob(job);'],
  ['held-back', 'for (const job of found) await passes.revoke(job.token);'],
  ['mutated', 'for (const job of found) job.cancel();'],
  ['mutated', 'const seen = new Set(); return seen.delete(found);'],
  ['held-back', 'return uploads.delete(found);'],
  ['mutated', 'found.map((job) => seen.delete(job.name));'],
  ['mutated', 'for (const job of found) await jobs.cancel(id, job.reason);'],
  ['mutated', 'await Promise.all(found.map((job) => jobs.retrieve(job.id)));'],
])('is %s where a list is fetched before `%s`', async (outcome, loop) => {
  const source = `async function f(id, tag) {\nconst found = await jobs.list({ tag, late: true });\n${loop} }`;
  expect(outcomes(await planned(source))[1]).toBe(outcome);
});

it.each([
  [
    'held-back',
    'batch.made = ids; await rows.save(batch);',
    'batch.made.map((id) => rows.load(id).then((row) => rows.remove(row)));',
  ],
  ['held-back', 'this.made.push(...ids);', 'for (const id of this.made) await Hive.deleteOne({ id });'],
  ['held-back', 'this.made.set(batch, ids);', 'await Hive.deleteMany({ id: this.made.get(batch) });'],
  ['held-back', 'await Batch.create({ made: ids });', 'await Hive.deleteMany({ id: { $in: batch.made } });'],
  ['held-back', 'await Batch.create({ hiveIds: ids });', 'const { hiveIds } = batch; await deleteHives(hiveIds);'],
  ['held-back', 'batch.hiveIds = ids;', "await db.query('DELETE FROM t WHERE id = ANY($1)', [batch.hiveIds]);"],
  ['held-back', 'await kv.set(`undo:${batch}`, ids);', 'await Hive.deleteMany({ id: await kv.get(`undo:${batch}`) });'],
  ['mutated', 'await kv.set(`seen:${batch}`, ids);', 'await Hive.deleteMany({ id: await kv.get(`undo:${batch}`) });'],
  ['held-back', 'req.session.made = ids;', 'await Hive.deleteMany({ id: { $in: req.session.made } });'],
  ['mutated', 'batch.made = ids; show(batch);', 'await Hive.deleteMany({ id: { $in: batch.made } });'],
  ['mutated', 'batch.seen = ids; await batch.save();', 'await Hive.deleteMany({ id: { $in: batch.made } });'],
  [
    'mutated',
    'batch.made = ids; await batch.save();',
    'show(batch.made.map(label)); await Batch.deleteOne({ id: batch.id });',
  ],
  ['mutated', 'return { made: ids };', 'await Hive.deleteMany({ id: { $in: batch.made } });'],
])('is %s where ids go into `%s`, and a later request runs `%s`', async (outcome, store, undo) => {
  const lines = [
    'export class Batches { async record(batch, saved) {',
    'const ids = saved.filter((one) => one.isNew);',
    `${store} }`,
    `async undo(batch) { ${undo} } }`,
  ];
  expect(outcomes(await planned(lines.join('\n')))[1]).toBe(outcome);
});

/** Plans the lines in a function, and checks each that ends in `// held` or `// free`. */
async function misjudged(body: string): Promise<string[]> {
  const source = `export async function f(id, form) {${body}\n}`;
  const found = outcomes(await planned(source));
  return source.split('\n').filter((text, index) => {
    const wanted = { held: 'held-back', free: 'mutated' }[text.slice(-4)];
    return wanted && found[index] !== wanted;
  });
}

it.each(
  Object.entries({
    "a record's other fields": `
      const hive = await api.collection('hives').getOne(id); // held
      hive.size = form.size * 2; // free
      await api.collection('hives').update(hive.id, encode(hive));
      const owner = form.owner + 1; // held
      await hiveRepository.update(id, owner, encode(form));`,
    'the text of a new row': `
      const text = form.text.trim(); // free
      const mail = await db.mail.create({ data: { text } });
      await db.mail.update({ where: { id: mail.id }, data: { failed: true } });
      const name = form.name.trim(); // held
      const tag = await db.tags.create({ name });
      await db.tags.deleteMany({ where: { id: tag.id } });`,
    'the body of a POST, which may find an old row': `
      const name = form.name.trim(); // held
      const tag = await http.post('/tags', { name });
      await http.delete('/tags/' + tag.id);`,
    'what a guard answers': `
      if (!id) { // held
        throw new Refusal({ // held
          code: 'NO_ID', // free
        });
      }
      const { yard } = form;
      if (!yard) { // held
        tally.tries += 1; // free
        return; // held
      }
      await prisma.hive.updateMany({ where: { id, yard }, data: { seen: true } });`,
    'the result of a transaction': `
      const yard = await prisma.$transaction(async (tx) => {
        await tx.visit.create({ data: { days: form.days * 2 } }); // free
        const changed = await tx.yard.update({ // held
          where: { id }, // held
          data: {
            name: form.name.trim(), // free
            keeper: { connect: form.keeper }, // held
          },
        });
        return changed; // held
      });
      await prisma.hive.deleteMany({ where: { yardId: yard.id, keeperId: yard.keeperId } });`,
    'a transaction that chooses its result, or whose result is used whole': `
      const yard = await prisma.$transaction(async (tx) => {
        if (form.isOld) // held
          return tx.yard.findFirst({ where: { name: form.name } }); // held
        return tx.yard.create({
          data: { name: form.name.trim() }, // free
        });
      });
      await prisma.hive.deleteMany({ where: { yardId: yard.id } });
      const where = await prisma.$transaction((tx) => tx.yard.update({ where: { id }, data: {
        name: form.name.trim(), // held
      } }));
      await prisma.yard.deleteMany({ where });`,
    'a list of statements': `
      const step = form.step * 2; // free
      const names = form.names.slice(1); // held
      const all = names.map((name) => ({
        updateOne: {
          filter: { name }, // held
          update: {
            $inc: { uses: step }, // free
            $pull: { tags: form.tag }, // held
          },
        },
      }));
      if (form.isLast) // held
        all.push({ updateMany: {
          filter: { yard: id }, // held
          update: { $set: { last: true } }, // free
        } });
      all.push({ deleteMany: { filter: { old: true } } }); // held
      if (all.length > 0) await Tag.bulkWrite(all);`,
    'a write whose result chooses its next row': `
      let last = form.first;
      while (last) {
        last = await prisma.hive.update({ where: { rank: last.rank }, data: {
          rank: form.rank * 2, // held
        } });
      }`,
    'a statement in a variable': `
      const statement = {
        where: { id }, // held
        data: {
          size: form.size * 2, // free
          frames: { deleteMany: { old: true } }, // held
        },
      };
      await prisma.hive.update(statement);
      const other = {
        where: {},
        data: { size: form.size * 3 }, // held
      };
      other.where.size = other.data.size;
      await prisma.hive.updateMany(other);`,
  }),
)('tells what chooses rows from what is only written: %s', async (_, body) => {
  expect(await misjudged(body)).toEqual([]);
});
