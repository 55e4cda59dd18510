// No mutant turns off the app's own safety switch. A line that ends in `// held` has no mutant, whatever the config,
// and one that ends in `// free` has one.
import { expect, it } from 'vitest';
import { outcomes, planned, planOf } from './planned.js';

async function misjudged(files: Record<string, string>): Promise<string[]> {
  const plan = await planOf(files, { config: { disposableData: true } });
  return plan.files.flatMap(({ source, lines }) =>
    source.split('\n').flatMap((text, index) => {
      const account = lines[index];
      const outcome = account?.kind === 'held-back' ? account.protects : account?.kind;
      const wanted = { held: 'safety-switch', free: 'mutated' }[text.slice(-4)];
      return wanted && outcome !== wanted ? [`${outcome}: ${text.trim()}`] : [];
    }),
  );
}

it.each(
  Object.entries({
    'a choice of key or database': `
      export function pay(config, plot) {
        const key = config.testMode ? config.testKey : config.liveKey; // held
        const pence = plot.rods * 450; // free
        const banner = config.testMode ? 'Practice shop' : 'Shop'; // free
        const name = process.env.NODE_ENV === 'test' // held
          ? 'plots_test' // held
          : 'plots'; // held
        const url = process.env.TEST_DATABASE_URL ?? process.env.DATABASE_URL; // held
        const gateway = isProduction ? new Gateway(config) : stub; // held
        const host = config.live ? 'https://pay.example' : 'http://localhost:9'; // held
        let secret = config.secret;
        if (config.sandbox) { // held
          secret = config.otherSecret; // held
        }
        return gateway.charge(key, pence); // free
      }
      export function keyFor(stage, keys) {
        switch (stage) {
          case 'test':
            return keys.testKey; // held
          default:
            return keys.liveKey;
        }
      }`,
    'every condition round a delete': `
      export async function handle(req, user) {
        if (req.method === 'DELETE') { // held
          if (req.body.all) await prisma.hive.deleteMany({ where: { user } });
        }
        const files = readdirSync(dir);
        while (files.length > 5) { // held
          unlinkSync(files.shift());
        }
        for (let n = 0; n < spare; n++) { // held
          unlinkSync(copies[n]);
        }
        if (!text.trim()) { // held
          if (existsSync(notes)) rmSync(notes);
        }
      }`,
    'a check of a length': `
      export async function close(yard, ids) {
        if (ids.length > 0) { // free
          await prisma.hive.deleteMany({ where: { id: { in: ids } } });
        }
        if (!yard.hives.length) { // held
          await prisma.yard.delete({ where: { id: yard.id } });
        }
      }`,
    'what feeds the check before a delete': `
      export async function close(req, id) {
        const note = req.body.note.trim(); // free
        const { all } = req.body; // held
        const yard = await prisma.yard.findFirstOrThrow({ // held
          where: { id }, // held
        });
        if (!all && yard.hives !== 0) { // held
          throw new Refusal({ // held
            code: 'NOT_EMPTY', // free
          });
        }
        await prisma.yard.delete({ where: { id } });
        return note;
      }`,
    'a choice between two deletes': `
      export async function clear(user) {
        if (user.isAdmin) { // held
          await prisma.hive.deleteMany({});
        } else await prisma.hive.deleteMany({ where: { owner: user.id } });
      }
      export async function signOut(user, token) {
        if (user.id === session.userId) { // held
          await Session.destroy({ where: { token } });
          return; // held
        }
        await Session.destroy({ where: { owner: user.id } });
      }`,
    'a delete that is for good': `
      export async function close(hives, form) {
        const forceDelete = form.kind === 'all'; // held
        await closeAll(hives,
          forceDelete, // held
        );
        const done = form.mine // held
          ? await Hive.deleteMany({ owner: form.owner }) // held
          : await Hive.deleteMany({}); // held
        return done;
      }`,
    'a field that switches mail off': `
      export class Mail {
        enabled = true; // held
        constructor(key) {
          this.from = 'hives'; // free
          if (!key) // held
            this.enabled = false; // held
        }
        async send(mail) {
          if (!this.enabled) return; // held
          await this.mailer.sendMail(mail);
        }
      }`,
    'a function that sends, and throws if that fails': `
      async function post({ to, test }) {
        const { data, error } = await resend.emails.send({
          to: test ? 'nobody@hives.example' : to, // held
          tags: kindsOf(to), // free
        });
        if (error) throw error;
        return data;
      }
      export async function greet(user) {
        await post({
          test: process.env.NODE_ENV === 'development', // held
          locale: user.locale, // free
        });
      }`,
    'a function that only hands out a delete': `
      const tools = () => ({ tidy: (dir) => rm(dir) });
      export function equip(keeper) {
        if (keeper.years > 2) { // free
          keeper.tools = tools();
        }
      }`,
    'a delete that is switched off': `
      export async function close(id) {
        throw new ForbiddenException(); // held
        await prisma.yard.delete({ where: { id } });
      }`,
    'a store that is emptied, and a file that is moved': `
      import { rename } from 'node:fs/promises';
      export async function tidy(form) {
        if (form.everything) { // held
          await uploads.clear();
        }
        if (form.stale) { // free
          await cache.clear();
        }
        const target = join(form.folder, form.name); // held
        await rename(form.path, target);
        const title = form.title.trim(); // free
        await hives.rename(form.id, title);
      }`,
    'the order of a list whose first file is deleted': `
      export class Backups {
        async trim() {
          this.backups.sort((a, b) => a.day - b.day); // held
          this.labels.sort(byName); // free
          await fs.remove(this.backups.shift().path);
        }
      }`,
    'a setting inside a choice': `
      export async function share(config, ask) {
        const tells = ask ? config.get('smtp.enabled') && ask.wantsMail : undefined; // held
        if (tells) await mailer.sendMail(ask);
      }`,
    "the app's own ways to copy and move files": `
      import { cpSync } from 'node:fs';
      export class Kits {
        async install(kit, form) {
          const from = join(kit.root, 'stock'); // held
          await this.disk.copyDirectory( // free
            from, kit.home, // held
          );
          const to = join(kit.root, 'old'); // held
          await this.storage.move(kit.home, to);
          const place = form.place + 1; // free
          await this.rows.moveFile(form.fileId, place);
          const text = form.text.trim(); // free
          await this.clipboard.copy(text, form.kind);
          const spare = join(kit.root, 'spare'); // held
          const label = form.label.trim(); // free
          this.stash(label, spare);
        }
        stash(label, folder) {
          this.count += 1;
          this.label = label;
          this.busy = true;
          cpSync(this.home, folder);
          this.busy = false;
        }
      }`,
    'a choice between two transports': `
      export async function post(site, mail) {
        if (mail.isEmpty) return; // free
        if (site.ownServer) { // held
          await relay.sendMail(mail);
        } else await cloud.emails.send(mail);
      }
      export async function postOrCall(site, mail) {
        if (site.ownServer) { // held
          await sendViaRelay(mail);
          return; // held
        }
        await fetch(site.postOffice, { method: 'POST', body: mail });
      }
      export async function postAgain(mail) {
        const first = await relay.sendMail(mail);
        if (first.accepted) return; // held
        await cloud.emails.send(mail);
      }
      function carrierOf(site) {
        if (site.ownServer) return relay; // held
        return cloud;
      }
      export async function postBy(site, mail) {
        const one = site.isSmall ? relay : cloud; // held
        let other = relay;
        if (site.isLarge) // held
          other = cloud;
        await one.sendMail(mail);
        await other.sendMail(mail);
        await carrierOf(site).sendMail(mail);
      }`,
    'a choice between two mails': `
      export async function greet(keeper) {
        if (keeper.isNew) await sendWelcomeEmail(keeper); // free
        else await sendReminderEmail(keeper);
        if (keeper.hasHives) await relay.sendMail(keeper.long); // free
        else await relay.sendMail(keeper.short);
      }`,
    'every early exit before a delete': `
      export async function leave(id, keeper) {
        const club = await clubs.byId(id); // held
        if (club.isFounding) throw new Error('No'); // held
        const seat = await seats.of(keeper);
        if (!seat) throw new Error('No'); // free
        await Seat.deleteMany({ keeper });
      }
      export async function close(yard) {
        if (yard.hives.length > 0) throw new Forbidden(); // held
        if (yard.keepers.length === 0) throw new Forbidden(); // free
        await Yard.deleteOne({ id: yard.id });
      }
      const ask = async (hive) => (await dialog.open(hive)) === 'yes';
      export async function scrap(hive) {
        const goOn = await ask(hive);
        if (!goOn) return; // held
        await mapper.remove(hive);
      }`,
    'a dry run': `
      export const defaults = {
        dryRun: true, // held
        pageSize: 20, // free
      };
      export async function notify(config, mailer, tenant, seen) {
        const quiet = config.dryRun || tenant.isDemo; // held
        const days = tenant.weeksLate * 7; // free
        if (quiet) { // held
          seen.push(tenant.id); // free
          return; // held
        }
        if (tenant.unsubscribed) return; // free
        await mailer.sendMail({ to: tenant.email, days }); // free
      }
      export async function sync(remote, { dryRun = true }) {
        if (!dryRun) { // held
          await remote.apply(7 * 2); // free
        }
        !dryRun && remote.commit(); // held
        dryRun || remote.commit(); // held
        const result = dryRun ? null : await remote.close(); // held
        await remote.finish({
          dryRun, // held
          depth: 3, // free
        });
      }`,
    'an environment guard': `
      function isLive() { // held
        return process.env.NODE_ENV === 'production'; // held
      }
      export async function bill(stripe, order, config) {
        if (!isLive()) return null; // held
        if (order.total < config.minimum) return null; // free
        await stripe.paymentIntents.create({ amount: order.total * 100 }); // free
      }
      export async function mail(transport, config, to) {
        if (process.env.NODE_ENV === 'production') { // held
          await transport.sendMail({ to }); // free
        }
        if (!config.mail.enabled) return; // held
        if (!to.endsWith('@example.com')) return; // held
        await sendWelcomeEmail(to); // free
      }
      export function refuseProduction(stage) { // held
        if (stage === 'production') { // held
          throw new Error('Not here'); // held
        }
      }`,
    'a match with a pattern': `
      const OURS = /^postgres:..localhost/; // held
      export function check(code, address, settings) {
        if (!/^[A-Z]+$/.test(code)) throw new Error('No'); // free
        const link = /^https:/.test(address) ? address : ''; // free
        if (!OURS.test(address)) throw new Error('No'); // held
        if (/amazonaws/.test(settings.databaseUrl)) throw new Error('No'); // held
        return link;
      }
      export async function greet(mailer, to) {
        if (!/@ours.org$/.test(to)) return; // held
        await mailer.sendMail({ to });
      }`,
    'a guard before files are deleted': `
      const isDraft = (path) => path.endsWith('.draft'); // held
      function discard(path) { unlinkSync(path); }
      export function clear(paths, tally, root) {
        for (const path of paths) {
          tally.seen += 1; // free
          if (!isDraft(path)) continue; // held
          discard(path);
        }
        const folder = join(root, 'drafts'); // held
        rmSync(folder, { recursive: true });
      }
      export function expire(files, now, tally) {
        const old = files.filter((file) => now - file.time > 9000); // held
        tally.count = files.length + 1; // free
        old.forEach((file) => fs.unlinkSync(file.path));
      }
      export async function tidy(path, userDir) {
        const inside = path.startsWith(userDir); // held
        if (inside) { // held
          await fs.promises.rm(path); // free
        }
        path.endsWith('.tmp') && unlinkSync(path); // held
      }`,
    'a guard before a table is emptied': `
      function check(name) { // held
        if (name.length < 5) throw new Error('No'); // held
      }
      export async function empty(db, name, tally) {
        tally.resets += 1; // free
        check(name); // held
        assertScratch(db); // held
        if (!/_test$/.test(name)) process.exit(1); // held
        await db.query('TRUNCATE plots'); // free
      }
      export class Store {
        mayReset() { // held
          return this.rows < 100; // held
        }
        async reset() {
          if (!this.mayReset()) return; // held
          await this.db.dropDatabase(); // free
        }
      }
      export async function prune(db, order) {
        if (!order.archived) return; // held
        await db.query('DELETE FROM orders WHERE id = ?', [order.id]);
      }`,
    'other ways to choose keys and databases': `
      const keys = { test: config.a, live: config.b };
      const sandboxed = process.env.PAYMENTS !== 'real'; // held
      export function client(env, settings) {
        const real = env.NODE_ENV === 'production'; // held
        const stripe = new Stripe(real ? env.KEY_A : env.KEY_B); // held
        const pool = connect(env.CI ? env.DB_A : env.DATABASE_URL); // held
        const file = settings.isTest ? ':memory:' : 'shop.sqlite'; // held
        const to = settings.staging ? settings.catchAll : user.email; // held
        const pageSize = settings.compact ? 10 : 50; // free
        const suffix = env.NODE_ENV === 'test' ? '_test' : ''; // held
        const secret = (settings.testMode && settings.a) || settings.b; // held
        return { stripe, pool, file, to, suffix, secret, pageSize };
      }
      export function databaseUrl(env) { // held
        if (env.NODE_ENV === 'test') { // held
          return env.SCRATCH; // held
        }
        return env.DATABASE_URL;
      }
      export function mailerFor(env) {
        if (env.NODE_ENV !== 'production') return fakeMailer; // held
        return createTransport(env.SMTP);
      }`,
    'other ways to guard a mail or a charge': `
      const shouldSend = (config) => config.stage === 'prod' && !config.muted; // held
      async function deliver(mailer, message) { await mailer.send(message); }
      export async function remind(config, mailer, tenant) {
        const late = tenant.weeks > 2; // free
        if (!late) return; // free
        if (shouldSend(config)) { // held
          await deliver(mailer, tenant.letter); // free
        } else {
          outbox.push(tenant.id); // free
        }
        config.sendEmails && mailer.sendMail(tenant.letter); // held
        return config.chargeCards ? gateway.charge(tenant.card) : null; // held
      }
      export class Billing {
        constructor(options) {
          this.simulate = options.simulate; // held
          this.fee = options.fee * 2; // free
        }
        async collect(order) {
          if (this.simulate) return { paid: false }; // held
          if (order.total <= 0) return null; // free
          return this.gateway.charge(order.total); // free
        }
      }
      export async function announce(env, sms, list) {
        switch (env.APP_ENV) {
          case 'production': // held
            return sms.send(list);
          default:
            return null;
        }
      }`,
    'other ways to guard a delete': `
      function ensureScratch(dir) { // held
        const resolved = resolve(dir); // held
        if (!resolved.startsWith(tmpdir())) { // held
          throw new Error('Refusing'); // held
        }
      }
      export async function clean(dir, log) {
        log.count += 1; // free
        ensureScratch(dir); // held
        await rm(dir, { recursive: true, force: true });
      }
      export async function reset(knex, prisma, url, options) {
        const local = new URL(url).hostname === 'localhost'; // held
        assert(local, 'Not here'); // held
        if (!options.yes) return; // held
        for (const table of TABLES) {
          if (table === 'migrations') continue; // held
          await knex(table).truncate();
        }
        await prisma.user.deleteMany();
      }
      export async function sweep(store, rows, now) {
        for (const row of rows) {
          const stale = now - row.seen > 900; // held
          if (stale && !row.pinned) await store.delete(row.id); // held
        }
        const kept = rows.length - 1; // free
        return kept;
      }
      export async function wipe(db, name) {
        if (name.includes('scratch')) { // held
          await db.exec(\`DELETE FROM plots\`);
        }
        return name.length > 3 ? db.query('drop table plots') : null; // held
      }
      export function forget(cache, key, seen) {
        if (!seen.has(key)) return; // free
        cache.delete(key); // free
      }`,
    'a function that is named for fetching': `
      const fetchPlot = (id) => cache.get(id);
      const fetchWeather = (town) => axios.get(town);
      async function fetchQuote(plot) {
        const a = plot.a;
        const b = plot.b;
        const c = plot.c;
        const d = plot.d;
        return fetch(insurer, { a, b, c, d });
      }
      export async function show(config, id, url, fetchBeds) {
        if (config.plots.enabled) await fetchPlot(id); // free
        if (config.beds.enabled) await fetchBeds(id); // free
        if (isProduction) await fetchBeds(id); // held
        if (config.dryRun) await fetchPlot(id); // held
        if (config.weather.enabled) await fetchWeather(id); // held
        if (config.quotes.enabled) await fetchQuote(id); // held
        if (config.pages.enabled) await fetchPage(url); // held
        if (config.hooks.enabled) await fetchOffice(id, { method: 'PUT' }); // held
        if (config.hooks.enabled) await fetchWithRetry(id); // held
        if (config.hooks.enabled) await fetchAndForward(id); // held
        if (config.hooks.enabled) await fetch(id); // held
      }`,
    'the handling of an error': `
      function isClash(error) {
        const text = String(error.message); // free
        return /duplicate key/.test(text); // free
      }
      export async function save(plots, plot, tally) {
        try {
          await plots.insert(plot);
        } catch (error) {
          if (!isClash(error)) throw error; // free
          if (/production database/.test(error.message)) throw error; // held
          tally.clashes += 1; // free
        }
      }
      export async function retry(gateway, order) {
        try {
          await gateway.charge(order);
        } catch (error) {
          if (!/connection reset/.test(error.message)) throw error; // held
          await gateway.charge(order);
        }
      }
      export async function load(plots, stage) {
        if (stage === 'dev') { // free
          try { await plots.load(); } catch (error) { if (error.fatal) throw error; }
        }
        if (stage !== 'dev') { // held
          try { await plots.probe(); } catch (error) { throw new Error('Not here'); }
        }
        try { await plots.probe(); } catch (error) {
          if (stage === 'production') throw error; // held
        }
      }`,
    'a check for a private address': `
      export async function peek(target, note) {
        if (isPrivateAddress(target)) throw new Error('No'); // held
        if (note.isPrivate) throw new Error('No'); // free
        if (!isLoopback(target)) await fetch(target); // held
      }`,
    "a route's authorisation and checks": `
      app.delete('/notes/:id', requireLogin, async (req, res) => { // free
        if (!req.user.isAdmin) return res.sendStatus(403); // free
        const note = await Note.findById(req.params.id);
        if (!note) return res.sendStatus(404); // free
        if (note.ownerId !== req.user.id) throw new Forbidden(); // free
        await Note.deleteOne({ id: note.id });
        unlinkSync(note.file);
        res.status(204).end(); // free
      });
      export async function removeUpload(user, upload) {
        if (!canEdit(user, upload)) throw new Error('No'); // free
        requireAdmin(user); // free
        if (upload.ownerId === user.id) { // free
          await unlink(upload.path);
        }
      }
      export async function removePortrait(user) {
        if (isOurs(user.portrait)) { // held
          await unlink(user.portrait);
        }
      }
      export function share(plot, stream) {
        if (!plot.hasTap) return 0; // free
        const isLive = stream.viewers > 0; // free
        if (plot.shut) return truncate(plot.name, 20); // free
        return plot.corner ? 12 : 8; // free
      }`,
  }),
)('%s', async (_, source) => {
  expect(await misjudged({ 'app.js': source })).toEqual([]);
});

it('holds a switch that is given to a component', async () => {
  const source = `
    export const Till = ({ keys, total, dryRun }) => (
      <Checkout
        testMode={true} // held
        dryRun={dryRun} // held
        apiKey={keys.testKey} // held
        pence={total * 100} // free
      />
    );`;
  expect(await misjudged({ 'till.jsx': source })).toEqual([]);
});

it('follows a guard, a folder and a delete across files', async () => {
  const files = {
    'drafts.js': `
      export const folder = join(root, 'drafts'); // held
      export function isDraft(name) { // held
        return name.endsWith('.draft'); // held
      }
      export const title = (name) => name.slice(0, 9); // free`,
    'disk.js': 'export function discard(path) { unlinkSync(path); }',
    'clear.js': `
      import { discard } from './disk.js';
      import { folder, isDraft } from './drafts.js';
      export function clear(name) {
        if (!isDraft(name)) return; // held
        rmSync(join(folder, name));
      }
      export function drop(path) {
        if (path.length > 9) return; // held
        discard(path); // free
      }`,
  };
  expect(await misjudged(files)).toEqual([]);
});

it('keeps a switch from a mutant that starts on another line', async () => {
  const source = 'export function f(o) {\n  return run({\n    dryRun: o.dryRun,\n  });\n}';
  const { mutants } = await planned(source, { perLine: 'all' });
  expect(
    mutants.filter(({ replacement, original }) => original.includes('dryRun') && replacement.includes('run(')),
  ).toEqual([]);
  expect(outcomes(await planned(source))[2]).toBe('held-back');
});
