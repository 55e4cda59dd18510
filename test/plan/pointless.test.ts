// A break that crashes at once or changes nothing is never planned, and the same break is where it would tell.
import { expect, it } from 'vitest';
import { findCandidates } from '../../src/candidates/candidates.js';
import { applyEdit } from '../../src/syntax/edit/apply.js';
import { parseSource } from '../../src/syntax/parse.js';
import { mutatedLines, planned } from './planned.js';

/** Whether an operator makes the code read `broken`, and whether that is planned. */
async function fateOf(code: string, broken: string): Promise<string> {
  const source = `async function f(a) { ${code} }`;
  const fits = (mutant: Parameters<typeof applyEdit>[1]) => applyEdit(source, mutant).includes(broken);
  if (!findCandidates(parseSource('app.js', source), [1]).some(({ mutant }) => fits(mutant))) return 'no candidate';
  return (await planned(source, { perLine: 'all' })).mutants.some(fits) ? 'planned' : 'passed over';
}

it.each([
  ['use(JSON.parse(a.toString()));', "parse('')"],
  ['const hives = useContext(Hives); return hives;', 'hives = undefined'],
  ['const hives = useContext(Hives); return hives;', 'return undefined'],
  ['const made = new QueryClient(a); return made;', 'return undefined'],
  ['show(<QueryClientProvider client={a} />);', 'Provider />'],
  ['use(fileURLToPath(a.url));', "fileURLToPath('')"],
  ["use(readFileSync(join(a, 'hives.yml')));", "join(a, '')"],
  ["use(await hives.find({ select: ['name'] }));", 'find({  })'],
  ["const app = require('vue').createApp(a);app.use(router);app.use(tips);", '(a);app.use(tips)'],
  ["const app = require('vue').createApp(a);app.mount('#app');g();", '(a);g()'],
  ['const post = { author: a, n: 1 }; show(post.author.name);', '{ n: 1 }'],
  ['const post = await db.post.findFirst({ include: { author: true } }); show(post.author.name);', 'author: false'],
  [
    'const all = await db.post.findMany({ where: a, include: { author: true } }); all.map((p) => p.author.name);',
    'where: a }',
  ],
  ['for (const { tags } of await db.post.findMany({ include: { a: true, tags: true } })) tags.map(g);', '{ a: true }'],
  ['const [tags] = useState([]); return tags.map(g);', 'useState()'],
  ['const tags = ref([]); return tags.value.map(g);', 'ref()'],
  ["db.prepare('INSERT OR REPLACE INTO t (a) VALUES (?)');", 'OR (REPLACE'],
  ["use(createAction('[Hives] Load'));", "createAction('')"],
  ['use(of(clearHivesAction(), a));', 'of(undefined, a)'],
  ['show(<div><form /><button type="button" onClick={a} /></div>);', '<button onClick'],
  ['show(<Form {...form} />);', '<Form />'],
  ['show(<FormField control={a} name="n" render={g} />);', '<FormField name'],
  ['show(<FormField name="n" render={g} />);', '<FormField render'],
  ['use(jwt.verify(a.token, key));', "verify('',"],
  ["use(await readFile(a, 'utf8'));", 'readFile(a)'],
  ["use(new Intl.NumberFormat(a, { style: 'currency', currency: b }));", "'currency' }"],
  ['await db.update(t).set({ n: a });', 'set({  })'],
  ['await db.post.create({ data: { tag: { connect: { id: a } } } });', 'connect: {  }'],
  ['show(a.length > 0 && a.map(g));', '>= 0'],
  ['class A { @Get() @HttpCode(200) f() {} }', '@Get() f'],
  ['show(<button type="submit" />);', '<button />'],
  ['const note = load(a); show(note.id);', 'note = undefined'],
  ['const { save } = hooks(); save();', '= {}'],
  ["program.option('-p', 'the port');", "('the port', '-p')"],
  ["use(await db.selectFrom('t').where(a).execute());", '.where(a))'],
  ["use(await db.selectFrom('t').execute());", "selectFrom('')"],
  ['use(await db.note.findUnique({ where: { id: a } }));', 'where: {  }'],
  ['return NextResponse.json(a);', 'return undefined'],
  ['if (!a) return; show(a.top);', 'if (false)'],
  ['clearTimeout(timer); timer = null; go();', 'timer);  go'],
  ['let version = 0;', 'version = 1'],
  ['if (a && a.shut) stop();', 'true && a.shut'],
  ['use(await db.note.findMany({ where: a, select: { id: true } }));', 'where: a }'],
  ['use(await limiter.limit(a.key));', 'a.key + 1'],
  ['if (a && a.shut) stop();', 'a || a.shut'],
  ['if (open && a) greet(a.name);', 'open && true'],
  ['show(a && <p>{a.name}</p>);', 'true && <p>'],
  ['use(check(a, 1), a.name);', 'check(undefined'],
  ['const left = computed(() => a); use(left);', 'left = undefined'],
  ['use(await db.seat.findUnique({ where: { userId_teamId: { userId, teamId } } }));', '{ teamId }'],
  ['const items = ref([1]); use(items);', 'items = []'],
  ['const ids = new Set(a); use(ids);', 'ids = []'],
  ['show(a.$error && a.$errors[0].text);', '$error || a'],
  ['const all = useMemo(() => ({ a }), [a]); use(all);', 'all = undefined'],
  ['return storage.run(a, fn);', 'run(a)'],
  ['class A { constructor(db) { this.store = db; go(); } }', '{  go'],
  ['const { save } = useCartStore((s) => s.actions); go(save);', '=> undefined'],
  ['return this.http.get(a);', 'return undefined'],
  ["router.navigate(['/cart']);", "navigate('/')"],
  ['if (!a) { return null; } show(a.top);', '{  }'],
  ['for (const b of a) { if (b === undefined) { log.warn(1); continue; } use(b); }', 'warn(1);  }'],
  ['if (!!a && b) greet(a.name);', 'true && b'],
  ['show(a && b && <p>{a.name}</p>);', '(true && <p>'],
  ['const locale = inject(LOCALE_ID); use(locale);', 'locale = undefined'],
  ['const locale = inject(LOCALE_ID); use(locale);', "inject('')"],
  ['use(new Command({ a }));', 'Command()'],
  ['const save = () => go(); return { save, a };', 'return { a }'],
  ['const save = () => go(); return { save, a };', 'return {}'],
  ['const done = setLoading(); done();', '!setLoading()'],
  ['const reply = await send(a); show(reply.body.text);', 'reply = {}'],
  ['const reply = await send(a); reply.close();', 'reply = {}'],
  ['show(<Link href={a} />);', '<Link />'],
  ['use(a().pipe(map(g)));', 'use(a())'],
  ['const hasRows$ = a.pipe(map(g)); use(hasRows$);', '!a.pipe'],
  ['store.dispatch(saved(a));', 'dispatch(undefined)'],
  ['dialogs.open(HiveEditor, a);', 'open(undefined'],
  ['use(store.select(selectIsOpen));', 'select(undefined'],
  ['connect({ fetch: safeFetch });', 'fetch: undefined'],
  ['use(createEffect(a, { dispatch: false }));', 'dispatch: true'],
  ['use(createEffect(a, { dispatch: false }));', 'createEffect(a)'],
  ['use(a.reduce((all, b) => { all[b] = 1; return all; }, {}));', 'return undefined'],
  ['use(useHives().byYard(a));', 'use(useHives())'],
  ["use(a.map(g).join(','));", 'map(g))'],
  ['use(await db.note.findFirst({ where: a, select: { id: true } }));', 'id: false'],
  ["const form = reactive({ note: '', size: 1 }); use(form);", '{ size: 1 }'],
  ['await save(a).catch(() => {});', 'save(a);'],
  ['show(<button type="button" onClick={a} />);', '<button onClick'],
  ["use({ SAVED: 'CART.SAVED' });", "SAVED: ''"],
  ['const timer = setTimeout(() => a.abort(), 9); await go(); clearTimeout(timer);', 'go();  }'],
  ['let retries = 0; use(retries);', 'retries = 1'],
  ['try { return await go(); } catch (e) { log.warn(e); return null; }', '(e) {}'],
  ['const reply = await send(a); const body = reply.body; show(body.text);', 'reply = {}'],
  ['const { hive } = await load(a); show(hive.name);', '} = {}'],
  ['const load = () => cache.hive; show(load().name);', '() => undefined'],
  ['const name = (hive) => hive.name; show(name(find(a)));', 'name(undefined)'],
  ['const save = useStore((state) => state.save); save();', '=> undefined'],
  ['const Card = ({ hive }) => hive.name; show(<Card hive={a} />);', '<Card />'],
  ['const [hive, yard] = await Promise.all([one(), two()]); use(hive, yard);', 'all([two()])'],
  ['const first = load(a); const [hive] = await Promise.all([first]); show(hive.name);', 'first = undefined'],
  ['let url; url = parse(a); show(url.host);', 'let url;  show'],
  ['let query = db.hives; query = query.where(a); use(query);', 'query = undefined; query ='],
  ['use(a.pipe(catchError(() => EMPTY)));', '=> undefined'],
  ['const save = () => go(); later(save, 5);', "later('', 5)"],
  ['use(new Client(settings()));', 'Client(undefined)'],
  ['use(a.sort((a, b) => (a.late ? 1 : -1)));', '? 2'],
  ["const HIVE_HEADER = 'x-hive'; use(HIVE_HEADER);", "HEADER = ''"],
  ["use(a ? a.split(',') : []);", ': a.split'],
  ["use(fetch(a, { method: 'GET', cache }));", '{ cache }'],
  ["use(share({ note: '', size: 1 }));", '{ size: 1 }'],
  ["use(z.string().describe('The name of the hive'));", 'string());'],
  ['return { tags: [], size: a };', '{ size: a }'],
  ['use(list([Query.limit(1)]));', 'limit(2)'],
  ['class Row { isLate = isLate; }', '!isLate'],
  ['use(await rows.values().next());', 'values())'],
  ['use(a.pipe(takeUntil(this.closed)));', "takeUntil('')"],
  ["use(new Intl.NumberFormat('de'));", "Format('')"],
  ['use(await save(a).catch(() => ({})));', 'save(a));'],
  ['await (a ? Promise.resolve() : go());', '? undefined'],
  ['if (a > last) { a = last; }', 'a >= last'],
  ['if (a.length === 0) { return []; } use(a);', '{  }'],
  ["use(fetch(a, { headers: { 'Content-Type': json, token } }));", '{ token }'],
  ['use(report(a, { knex, year }));', '{ year }'],
  ["use(knex.raw('now()'));", "raw('')"],
  ['const [hive] = await Promise.all([one()]); show(hive.name);', 'all([])'],
  ["use(fieldOf(form, 'name'));", "fieldOf('', "],
  ['use(report(a, { knex, year }));', "knex: ''"],
  ["use(fetch(a, { headers: { 'Content-Type': 'text/csv' } }));", ": ''"],
  ['use(a.pipe(take(1)));', 'take(2)'],
  ['use(a.pipe(first(), map(g)));', 'pipe(map(g))'],
  ['use(a.filter(Boolean));', 'use(a)'],
  ['use(await rows().limit(1).first());', 'rows().first'],
  ['use(a?.name);', 'a.name'],
  ['use(a.saved ? read(a) : {});', ': read(a)'],
  ['useEffect(g, [a ? b : c]);', '!a'],
  ['let busy; busy = true;', 'busy = false'],
  ['const busy = ref(0); busy.value = true;', 'value = false'],
  ["use(fetch(a, { method: 'PUT', body }));", '{ body }'],
  ["use(fetch(a, { method: 'PUT', body }));", "method: ''"],
  ['if (!seen.has(a)) seen.set(a, new Set()); use(seen);', 'if (seen.has'],
  ['if (!seen.has(a)) seen.set(a, new Set()); use(seen);', "set('',"],
  ['let id = a; while (id) { id = parentOf(id); }', '{  }'],
  ['use(a.reduce(g, {}));', 'reduce(g)'],
  ["error(404, 'gone');", 'error(200'],
  ["use(new URL('/in', a.url));", "'/in', '')"],
  ["res.setHeader('etag', a);", "setHeader('',"],
  ['use(rows.leftJoin(yards, `${hives}.${yardId}`, b));', "${''}"],
  ['const page = await next(); if (!page.done && page.rows.length) go();', 'page = {}'],
  ['use({ queryFn: () => load(a) });', '=> undefined'],
  ['use(columns({ a }), a());', "a: ''"],
  ['function GET() { return answer(); } use(GET);', 'return undefined'],
  ['let day; if (a) { day = parse(a); } else { day = today(); } show(day.name);', 'if (a) {  }'],
  ['use(await db.hive.findMany({ where: a, select: { name: true } }));', 'name: false'],
  ['use(await db.hive.upsert({ where: a, update: b, create: c }));', 'update: b }'],
  ['use(await hives.updateOne(a, { $set: b }));', 'a, {  }'],
  ['use(fetch(a, { method, body }));', '{ body }'],
  ['save({ ...a, kind: a.kind });', '{ ...a }'],
  ['refuse({ log, reason });', "log: ''"],
  ["const json = a.get('data'); use(JSON.parse(json));", "get('')"],
  ["use(a.headers.get('referer'));", "get('')"],
  ["use(JSON.parse(Buffer.from(a.token, 'base64').toString()));", "from('',"],
  ["const [name] = a.split('@'); use(name.length);", '.slice(0, 0)'],
  ['const [row] = await db.insert(t).values(a).returning(); use(row);', 'values(a);'],
  ["use(fb.group({ name: ['', Validators.required] }));", '[Validators.required]'],
  ['const form = fb.group(a); use(form);', 'form = undefined'],
  ['use(createRouter({ history: createWebHistory(), routes }));', '{ routes }'],
  ["use([{ path: 'hives', component: Hives }]);", '{ component: Hives }'],
  ["use([{ path: 'hives', component: Hives }]);", 'use()'],
  ["use(import('./hives').then((m) => m.Hives));", '(m) => undefined'],
  ['const hive = await db.hive.findUniqueOrThrow(a); if (!hive) throw new Gone(); use(hive);', 'if (false)'],
  ['const hive = await prisma.hive.create(a); if (!hive) throw new Gone(); use(hive);', 'if (hive)'],
])('%s is not broken to %s', async (code, broken) => expect(await fateOf(code, broken)).toBe('passed over'));

it.each([
  ['const note = load(a); if (!note) return; show(note.id);', 'note = undefined'],
  ["use(await db.selectFrom('t').where('state', '=', 'paid').execute());", "'=', '')"],
  ['const hive = await find(a); if (!hive) { return null; } show(hive.name);', '{  }'],
  ['use(a.pipe(take(2)));', 'take(3)'],
  ['await api.post(a, { tags: [], size: 1 });', '{ size: 1 }'],
  ['if (!a) return 404; show(a.top);', 'if (false)'],
  ['if (a.open && a.paid) ship();', 'true && a.paid'],
  ['use(await db.note.findMany({ where: a, select: { tags: { take: 2 } } }));', 'where: a }'],
  ['use(await rows.limit(a.size));', 'a.size + 1'],
  ["router.navigate(['/cart']);", "navigate(['/'])"],
  ['use(a.pipe(take(2), map(g)));', 'pipe(map(g))'],
  ['const userId = read(a); use(userId.trim());', "userId = ''"],
  ['const reply = await send(a); show(reply.id);', 'reply = {}'],
  ['if (!a?.admin) { return null; } wipe(a);', '{  }'],
  ['if (!a) { return 404; } show(a.top);', '{  }'],
  ['if ((a && a.shut) || b) stop();', 'if ((false) || b)'],
  ['if (a && a.paid && b) ship();', 'a && a.paid || b'],
  ['use(diff(a.content));', "diff('')"],
  ['use(sum(a.lines));', 'sum([])'],
  ['use(a().pipe(filter(g)));', 'use(a())'],
  ['bill({ client: a.client });', 'client: undefined'],
  ['use(a.reduce((sum, b) => { if (b) return sum; return b; }, 0));', 'return undefined'],
  ['use(await db.note.findFirst({ where: a, select: { id: true, text: true } }));', 'id: false'],
  ["await notes.update({ note: '', size: 1 });", '{ size: 1 }'],
  ['await save(a).catch(() => { undo(); });', 'save(a);'],
  ['show(<form><button type="button" onClick={a} /></form>);', '<button onClick'],
  ['const timer = setTimeout(() => release(a), 9); await go(); clearTimeout(timer);', 'go();  }'],
  ['try { await go(); } catch (e) { log.warn(e); return null; } ship();', '(e) {}'],
  ['const queue = JSON.parse(a); show(queue.title);', 'queue = {}'],
  ['const reply = await send(a); if (!reply.ok) return; reply.close();', 'reply = {}'],
  ['const load = () => cache.hive; show(load()?.name);', '() => undefined'],
  ['const name = (hive) => hive?.name; show(name(find(a)));', 'name(undefined)'],
  ['const Card = ({ hive = {} }) => hive.name; show(<Card hive={a} />);', '<Card />'],
  ['use(load().then((rows) => rows.filter(g)).finally(h));', '=> []'],
  ['let url = home; if (a) url = parse(a); show(url.host);', 'if (a) {}'],
  ["const DEFAULT_ROLE = 'bee-keeper'; use(DEFAULT_ROLE);", "ROLE = ''"],
  ['const hive = useSelector((state) => state.hives[a]); show(hive.name);', '=> undefined'],
  ['if (a > last) { a = first; }', 'a >= last'],
  ["use(fetch(a, { headers: { 'Content-Type': json, token }, body }));", '{ token }'],
  ['use(invoice({ client: this.selectedClient, year }));', '{ year }'],
  ['const seen = new Set(a); use(seen.has(b), [...seen]);', 'new Set();'],
  ['await db.hive.update({ where: a, data: { shut: true } });', 'data: {}'],
  ['use(a.isOwner ? read(a) : {});', ': read(a)'],
  ['let busy; busy = true; use(busy);', 'busy = false'],
  ['const busy = ref(0); busy.value = true; return { busy };', 'value = false'],
  ['if (!seen.has(a)) seen.set(a, { count: 1 }); use(seen);', 'count: 2'],
  ['let last = a; while (more()) { last = next(); } use(last);', '{  }'],
  ['use(await db.note.findUnique({ where: a, include: { tags: { where: { shut: null } } } }));', 'where: {  }'],
  ['let day = today(); if (a) { day = parse(a); } show(day.name);', 'if (a) {  }'],
  ['use(total.plus(a));', 'plus(0)'],
  ['save({ ...a, ...b, kind: a.kind });', '{ ...a, ...b }'],
  ['if (!a) a = new Hive(); use(a);', 'if (a)'],
  ["show(a.get('note'));", "get('')"],
  ["use(fb.group({ name: ['', Validators.required] }));", "['']"],
  ['const hive = await db.hive.findUnique(a); if (!hive) throw new Gone(); use(hive);', 'if (false)'],
  ['const [hive] = await db.hive.findMany(a); if (!hive) throw new Gone(); use(hive);', 'if (false)'],
  ['const token = await sessions.create(a); if (!token) throw new Gone(); use(token);', 'if (false)'],
])('%s is broken to %s', async (code, broken) => expect(await fateOf(code, broken)).toBe('planned'));

it.each([
  ['if (!a) return null; load(a);', 'if (a) return null; load(a);'],
  ['if (!a) return null; load();', 'if (a) return null; load();'],
  ['if (!session) return null; load();', 'if (false) return null; load();'],
  ['if (gone()) return; load();', 'if (!gone()) return; load();'],
  ["if (gone()) return 'gone'; load();", "if (false) return 'gone'; load();"],
  ['if (a.length === 0) return 0; go();', 'if (a.length !== 0) return 0; go();'],
  ['if (!a.paid) return; ship();', 'if (false) return; ship();'],
  ['if (gone()) throw refusal; load();', 'if (false) throw refusal; load();'],
  ["if (gone()) return redirect('/'); load();", "if (false) return redirect('/'); load();"],
  ['if (a >= most) return; load();', 'if (false) return; load();'],
  ['if (a.paid && a.packed) ship();', 'if (!(a.paid && a.packed)) ship();'],
  ['if (a.paid && a.isOwner) ship();', 'if (a.paid && true) ship();'],
  ["if (a.startsWith('bee')) go();", "if (!a.startsWith('bee')) go();"],
  ['reload(false);', ''],
  ["a.scroll({ block: 'start' });", ''],
  ['a[a.length - 1].rows.push(b);', ''],
  ["redirect(302, '/hives');", "redirect(302, '/');"],
  ['res.json(rows);', 'res.json([]);'],
  ['if (!byYard[a]) byYard[a] = [];', 'if (!byYard[a] || Boolean(true)) byYard[a] = [];'],
  ["use(fetch(a, { method: 'POST', body }));", "use(fetch(a, { method: 'OPTIONS', body }));"],
  ['return <Save loading={isBusy} total={a} />;', 'return <Save loading={isBusy} />;'],
  ['if (a.length > 0) save(a);', 'if (!(a.length > 0)) save(a);'],
  ['if (a) a.remove();', ''],
  ['if (a > 0) skip(a);', 'if (!(a > 0)) skip(a);'],
  ['if (a) greet(a.name); else ask();', 'if (a) {} else ask();'],
  ["if (typeof a !== 'string') return; go();", "if (typeof a === 'string') return; go();"],
  ['if (a.size === 0) { log.debug(1); return; } use(a);', 'if (a.size !== 0) { log.debug(1); return; } use(a);'],
  ['if (a.shut) return; use(a);', 'if (false) return; use(a);'],
  ['getHive({ id: a.id });', ''],
  ['if (a.paid && Array.isArray(b)) save(b);', 'if (!(a.paid && Array.isArray(b))) save(b);'],
  ['if (a === mode) return; mode = a;', 'if (a !== mode) return; mode = a;'],
  ['if (rates) return rates; rates = load();', 'if (!rates) return rates; rates = load();'],
  ['if (!query) return a; use(a.includes(query));', 'if (query) return a; use(a.includes(query));'],
  ['show(a && <p>{a}</p>);', 'show(!a && <p>{a}</p>);'],
  ['show(a && <p>{b}</p>);', 'show(true && <p>{b}</p>);'],
  ['return byId.get(a) ?? a;', 'return a;'],
  ["return a.name ?? 'Guest';", "return 'Guest';"],
  ['return a.nick ?? a.name;', 'return a.name;'],
  ['return a.open ?? true;', 'return true;'],
  ['if (busy) return; busy = true;', 'if (!busy) return; busy = true;'],
  ['if (a.size === null) return total; use(a);', 'if (a.size !== null) return total; use(a);'],
  ["if (a.state === 'paid') return; a.state = 'paid';", "if (false) return; a.state = 'paid';"],
  ['if (a) save(a);', ''],
  ['return a && a > 0 ? 1 : 2;', 'return a && !(a > 0) ? 1 : 2;'],
  ['return a.length > 200 ? b : c;', 'return !(a.length > 200) ? b : c;'],
  ['return { ...a, total };', 'return { ...a };'],
  ['watch(a, g, { deep: true });', ''],
  ['return a[0].id;', "return '';"],
  ['return a.filter(Boolean);', 'return [];'],
  ['while (a.length > 0) step();', ''],
  ['return a.slice(0, MAX_NOTE_CHARS);', 'return a;'],
  ['if (a.elapsed >= b) ring();', 'if (!(a.elapsed >= b)) ring();'],
  ['return <Row {...rest} total={a} />;', 'return <Row {...rest} />;'],
  ['return send({ signal, total });', 'return send({ signal });'],
  ['const MAX_NOTES = 4000;', 'const MAX_NOTES = 1;'],
  ['const MAX_AMOUNT = 4000;', 'const MAX_AMOUNT = 4001;'],
  ['cacheVersion.value++;', ''],
  ['while (more) visit(a.pop());', ''],
  ['if (a.open && a.paid && a.packed) ship();', 'if (!(a.open && a.paid && a.packed)) ship();'],
  ['if (a.open && a.paid && a.isOwner) ship();', 'if (a.open && a.paid && true) ship();'],
  ['if (a.length === 0) return of(false); go();', 'if (a.length !== 0) return of(false); go();'],
  ['if (a.length === 0) return { rows: [] }; go();', 'if (a.length !== 0) return { rows: [] }; go();'],
  ['if (a.length === 0) return { status: 400 }; go();', 'if (false) return { status: 400 }; go();'],
  ['if (!a?.name) return; greet(a.name);', 'if (a?.name) return; greet(a.name);'],
  ['return Math.round(a / b);', 'return Math.round(a * b);'],
  ['return a.slice(0, headLength);', 'return a;'],
  ['list(a, { perPage: 250 });', 'list(a, { perPage: 1 });'],
  ['const NAME = /^\\w+$/;', 'const NAME = /(?!)/;'],
  ['const NOTE_LENGTH = 300;', 'const NOTE_LENGTH = 1;'],
  ['return z.string().min(2).max(500);', 'return z.string().max(500);'],
  ['return z.string().max(500);', 'return z.string().max(1);'],
  ['a.pipe(take(1)).subscribe(show);', ''],
  ['const url = `${base}/hives/${a.id}`;', "const url = `${base}/hives/${''}`;"],
])('a break that seldom tells comes after the others: %s', async (code, broken) => {
  const file = await planned(`function f(a) {\n${code}\n}`, { change: { lines: [2] } });
  expect(mutatedLines(file)).toEqual([broken]);
});

it('leaves alone the check that makes a client once', async () => {
  const source = 'let client;\nexport function open() {\nif (!client) {\nclient = new Client();\n}\nreturn client;\n}';
  expect((await planned(source, { change: { lines: [3] } })).mutants).toEqual([]);
});

it.each([
  ['readonly', 0],
  [':readonly="locked"', 1],
])('keeps a field from storing only if a user can type in it: %s', async (attribute, count) => {
  const source = `<template><input ${attribute}\nv-model="name" /></template>`;
  expect((await planned(source, { change: { lines: [2] } }, 'App.vue')).mutants).toHaveLength(count);
});

it('empties a method, which would throw if it were dropped', async () => {
  const file = await planned('export const store = {\nrate() {\ngo();\n},\n};', { change: { lines: [2] } });
  expect(mutatedLines(file)).toEqual(['rate() {},']);
});

it.each([
  ['<p v-if="note">{{ note }}</p>', '<p v-if="!note">{{ note }}</p>'],
  ['<p v-if="note">{{ total }}</p>', '<p v-if="true">{{ total }}</p>'],
  [
    '<ul v-if="rows?.length"><li v-for="row in rows" /></ul>',
    '<ul v-if="!rows?.length"><li v-for="row in rows" /></ul>',
  ],
  ['<p v-else-if="tab === 2" />', '<p v-else-if="tab !== 2" />'],
  ['<Picker :hives="yard.all" />', '<Picker :hives="[]" />'],
  ['<a @click="$event.preventDefault(); save()" />', '<a @click="$event.preventDefault(); null" />'],
])('a template gets the break that is surest to be seen: %s', async (markup, broken) => {
  const file = await planned(`<template>\n${markup}\n</template>`, {}, 'App.vue');
  expect(mutatedLines(file)).toEqual([broken]);
});

it.each([
  ['function open(a) {\nreturn a.filter(g);\n}', []],
  ['function find(a) {\nreturn hives[a];\n} show(find(1).name);', []],
  ['function total(a) {\nreturn a * 2;\n}', ['function total(a) {}']],
  ['function save(a) {\nwrite(a);\n}', ['function save(a) {}']],
  ['class Hive { constructor(a) {\nthis.a = a;\n} }', []],
])('a function is emptied only if nobody counts on its result: %s', async (code, broken) => {
  expect(mutatedLines(await planned(code, { change: { lines: [1] } }))).toEqual(broken);
});

it('drops a whole row of a table, whose readers count on each field', async () => {
  const file = await planned("export const pages = [\n{ path: '/hives', view: hives },\n];", {
    change: { lines: [2] },
  });
  expect(file.mutants.map(({ operator }) => operator)).toEqual(['drop-item']);
});

it('does not take from a component the object that the template reads into', async () => {
  const file = await planned(
    '<template><Card\n:hive="hive"\n>{{ hive.name }}</Card></template>',
    { change: { lines: [2] } },
    'App.vue',
  );
  expect(file.mutants).toEqual([]);
});

it('keeps a mutant for a text that the template calls a method of', async () => {
  const file = await planned(
    '<template><Card\n:path="path"\n>{{ path.trim() }}</Card></template>',
    { change: { lines: [2] } },
    'App.vue',
  );
  expect(file.mutants).toHaveLength(1);
});

it.each([
  ['type: String', 0],
  ['required: true', 0],
  ['type: Boolean', 1],
  ['default: 3', 1],
])('breaks only what changes the value of a Vue prop: %s', async (field, count) => {
  const source = `<script>export default { props: { size: {\n${field},\n} } };</script>`;
  expect((await planned(source, { change: { lines: [2] } }, 'App.vue')).mutants).toHaveLength(count);
});

it('drops an else branch that only has words in it', async () => {
  const source = `<template><main><List v-if="rows" />\n<div v-else class="dim">{{ $t('none') }}</div></main></template>`;
  expect(mutatedLines(await planned(source, { change: { lines: [2] } }, 'App.vue'))).toEqual(['</main></template>']);
});

it.each([
  ['vite build', 1],
  ['vue-tsc && vite build', 0],
])('drops a prop that may be required only if no type is checked: %s', async (build, count) => {
  const source = '<script setup lang="ts"></script><template><Tab\nvalue="hives" /></template>';
  const others = { 'package.json': JSON.stringify({ scripts: { build } }) };
  expect((await planned(source, { change: { lines: [2] }, others }, 'App.vue')).mutants).toHaveLength(count);
});

it("gives a status on a line of its own another that SvelteKit's `error` takes", async () => {
  const file = await planned('function f(a) { error(\n404,\na); }', { change: { lines: [2] } });
  expect(mutatedLines(file)).toEqual(['500,']);
});
