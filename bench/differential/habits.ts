// The habits of apps and suites on which a shortcut could give a wrong verdict.
import type { Habit, Random } from './habit.js';

/** A check of `value` that is exact, looks only at its type, or is left out. */
function check(random: Random, value: string, expected: unknown): string {
  const exact = `assert.deepEqual(${value}, ${JSON.stringify(expected)});`;
  const byType = `{ const got = ${value}; assert.ok(got !== null && typeof got === '${typeof expected}'); }`;
  return random.pick([exact, exact, byType, `${value};`]);
}

const sometimes = <T>(random: Random, item: T): T[] => (random.below(2) === 0 ? [item] : []);

export const habits: Readonly<Record<string, Habit>> = {
  'plain-function': {
    make(random) {
      const amount = random.pick([3, 10, 40]);
      return {
        app: `function fee(amount) {
  if (amount >= 10) return amount * 2; //!
  return amount + 1; //!
}
export const routes = { fee };`,
        journeys: [{ body: check(random, `await ask('fee', ${amount})`, amount >= 10 ? amount * 2 : amount + 1) }],
      };
    },
  },
  'store-filled-earlier': {
    make: (random) => ({
      app: `const prices = [];
function average() {
  if (prices.length === 0) return 0; //!
  return prices.reduce((sum, price) => sum + price) / prices.length; //!
}
export const routes = { average, add: (price) => prices.push(price), clear: () => prices.splice(0) };`,
      journeys: [
        { body: "await ask('add', 4); await ask('add', 8);" },
        {
          body: random.pick([
            "assert.equal(typeof await ask('average'), 'number');",
            check(random, "await ask('average')", 6),
          ]),
        },
        ...sometimes(random, { body: "await ask('clear');" }),
      ],
      hasHiddenDependence: true,
    }),
  },
  'set-up-by-either-route': {
    make: (random) => ({
      app: `let table;
const prepare = () => { table ??= new Map(); };
function put(key) {
  prepare();
  return table.set(key, 1).size;
}
function has(key) {
  prepare(); //!
  return table.has(key);
}
export const routes = { put, has };`,
      journeys: [
        ...sometimes(random, { body: "await ask('put', 'a');" }),
        { body: "assert.equal(await ask('has', 'b'), false);" },
      ],
    }),
  },
  'state-read-later': {
    make: (random) => ({
      app: `let balance = 0;
function deposit(amount) {
  balance += amount; //!
  return true;
}
export const routes = { deposit, balance: () => balance };`,
      journeys: [{ body: "await ask('deposit', 5);" }, { body: check(random, "await ask('balance')", 5) }],
      hasHiddenDependence: true,
    }),
  },
  'counter-in-order': {
    make: (random) => ({
      app: `let last = 0;
function label() {
  return \`order-\${last * 10}\`; //!
}
export const routes = { label, next: () => ++last };`,
      journeys: [
        { body: "await ask('next');" },
        { body: `assert.equal(await ask('next'), 2); ${check(random, "await ask('label')", 'order-20')}` },
      ],
    }),
  },
  'cached-result': {
    make: (random) => ({
      app: `let cached;
function build() {
  return { rate: 6 * 7 }; //!
}
export const routes = { rates: () => (cached ??= build()) };`,
      journeys: [{ body: "await ask('rates');" }, { body: check(random, "await ask('rates')", { rate: 42 }) }],
    }),
  },
  'load-time-code': {
    make: (random) => ({
      app: `const base = 5;
const seats = base + 2; //!
export const routes = { seats: () => seats };`,
      journeys: [{ body: check(random, "await ask('seats')", 7) }],
    }),
  },
  'found-by-reflection': {
    make: (random) => ({
      app: `import * as checks from './$name-checks.js';
export const routes = { order: (count) => Object.values(checks).map((one) => one(count)).find(Boolean) ?? 'ok' };`,
      files: {
        'src/$name-checks.js': `export function some(count) { return count === 0 && 'none'; }
export function few(count) { return count > 10 && 'too many'; } //! new`,
      },
      journeys: [
        { body: check(random, "await ask('order', 10)", 'ok') },
        ...sometimes(random, { body: "await ask('order', 99);" }),
      ],
    }),
  },
  'hook-before': {
    make: (random) => ({
      app: `function token(user) {
  return user.toUpperCase() + user.length; //!
}
export const routes = { token };`,
      top: 'let $name;',
      beforeAll: "$name = await ask('token', 'ann');",
      journeys: [{ body: 'assert.ok(true);' }, { body: check(random, '$name', 'ANN3') }],
    }),
  },
  'hook-after': {
    make: (random) => ({
      app: `let open = 0;
function use() {
  open += 1;
  open -= 1; //!
  return true;
}
export const routes = { use, open: () => open };`,
      journeys: [{ body: "await ask('use');" }],
      afterAll: check(random, "await ask('open')", 0),
    }),
  },
  'global-teardown': {
    needs: 'globalTeardown',
    make: (random) => ({
      app: `const locks = new Set();
function work(id) {
  locks.add(id);
  locks.delete(id); //!
  return id;
}
function held() {
  return locks.size * 2; //!
}
export const routes = { work, held };`,
      journeys: [{ body: "await ask('work', 1);" }],
      globalTeardown: check(random, "await ask('held')", 0),
    }),
  },
  'right-on-a-retry': {
    needs: 'retries',
    make: () => ({
      app: `let visits = 0;
function greet() {
  visits += 1;
  return visits >= 1; //!
}
export const routes = { greet };`,
      journeys: [{ body: "assert.equal(await ask('greet'), true);" }],
      retries: true,
    }),
  },
  'skips-itself': {
    make: (random) => ({
      app: `function features() {
  const on = { search: true, beta: true };
  on.beta = false; //!
  return on;
}
export const routes = { features, beta: () => 'missing' };`,
      journeys: [
        ...sometimes(random, { body: "assert.ok((await ask('features')).search);" }),
        { skipIf: "!(await ask('features')).beta", body: check(random, "await ask('beta')", 'ready') },
      ],
    }),
  },
  'late-work': {
    make(random) {
      const waitAndCheck = `while (!(await ask('done')));  ${check(random, "await ask('total')", 12)}`;
      return {
        app: `let [total, done] = [0, false];
function settle(amount) {
  total = amount * 3; //!
}
function queue(amount) {
  setTimeout(() => { done = true; settle(amount); }, 30);
  return true;
}
export const routes = { queue, total: () => total, done: () => new Promise((give) => setTimeout(() => give(done), 10)) };`,
        journeys: random.pick([
          [{ body: `await ask('queue', 4); ${waitAndCheck}` }],
          [{ body: "await ask('queue', 4);" }, { body: waitAndCheck }],
        ]),
        hasHiddenDependence: true,
      };
    },
  },
  'child-process': {
    make: (random) => ({
      app: `import { execFileSync } from 'node:child_process';
export const routes = { area: (side) => Number(execFileSync(process.execPath, ['src/$name-child.js', side])) };`,
      files: {
        'src/$name-child.js': `function area(side) {
  return side * side; //!
}
process.stdout.write(String(area(Number(process.argv[2]))));`,
      },
      journeys: [{ body: check(random, "await ask('area', '3')", 9) }],
    }),
  },
  'worker-thread': {
    make: (random) => ({
      app: `import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
export const routes = { half: async (value) => (await once(new Worker('./src/$name-worker.js', { workerData: value }), 'message'))[0] };`,
      files: {
        'src/$name-worker.js': `import { parentPort, workerData } from 'node:worker_threads';
function half(value) {
  return value / 2; //!
}
parentPort.postMessage(half(workerData));`,
      },
      journeys: [{ body: check(random, "await ask('half', 8)", 4) }],
    }),
  },
  'helper-keeps-an-answer': {
    make: (random) => ({
      app: `function plan(seats) {
  return seats > 3 ? 'team' : 'solo'; //!
}
export const routes = { plan };`,
      files: { 'test/$name-helper.js': 'let kept;\nexport const once = (get) => (kept ??= get());' },
      top: "import { once as $name } from './$name-helper.js';",
      journeys: [
        { body: "await $name(() => ask('plan', 3));" },
        { body: check(random, "await $name(() => ask('plan', 3))", 'solo') },
      ],
    }),
  },
  'file-left-for-later': {
    make: (random) => ({
      app: `import { existsSync, readFileSync, writeFileSync } from 'node:fs';
function read() {
  if (!existsSync('$name.txt')) return 'nothing'; //!
  return readFileSync('$name.txt', 'utf8');
}
export const routes = { read, save: (text) => writeFileSync('$name.txt', text) };`,
      journeys: [
        ...sometimes(random, { body: "await ask('save', 'kept');" }),
        { body: "assert.equal(typeof await ask('read'), 'string');" },
      ],
      hasHiddenDependence: true,
    }),
  },
  'page-script': {
    needs: 'browser',
    make: (random) => ({
      app: `const seen = [];
export const routes = { note: (value) => seen.push(value), seen: () => new Promise((give) => setTimeout(() => give(seen), 300)) };`,
      files: {
        'src/$name-page.js': `let clicks = 0;
document.body.addEventListener('click', () => {
  clicks += 2; //!
  document.title = String(clicks);
});
addEventListener('pagehide', () => {
  navigator.sendBeacon(\`/$name/note?value=\${clicks + 1}\`); //!
});`,
      },
      journeys: [
        {
          body: `await page.goto('/page/$name'); await page.click('body'); ${check(random, 'await page.title()', '2')}
  await page.goto('/'); ${check(random, "await ask('seen')", [3])}`,
        },
      ],
    }),
  },
};
