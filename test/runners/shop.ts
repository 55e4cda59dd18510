// The app and the suite on which every runner is held to the contract. The app's switches are written out.
import type { RunnerName } from '../../src/project/config-schema.js';
import type { Files } from '../support/index.js';
import type { Edition } from './editions.js';

const names = 'price load open shut import reject exit quit loop tax rate clock label grow shrink cli'.split(' ');
export const siteOf = (name: string): number => names.indexOf(name);
const on = (name: string) => `__waylay(${siteOf(name)})`;

export const app = `__waylayHeader();
exports.currency = ${on('load')} ? '' : 'EUR';
if (${on('import')}) throw new Error('cannot load');
exports.price = () => {
  if (${on('reject')}) Promise.reject(new Error('nobody listens'));
  if (${on('exit')}) process.exit(3);
  if (${on('quit')}) process.reallyExit(0);
  while (${on('loop')});
  return ${on('price')} ? 0 : 5;
};
exports.tax = (net) => (${on('tax')} ? 1 : net);
exports.open = () => { if (${on('open')}) throw new Error('cannot open'); };
exports.shut = () => { if (${on('shut')}) throw new Error('cannot shut'); };
exports.rate = () => (${on('rate')} ? 0 : 20);
exports.later = (then) => setTimeout(() => then(${on('clock')} ? 'early' : 'due'), 3_600_000);
exports.label = () => (${on('label')} ? 'free' : 'paid');
exports.coins = () => (${on('grow')} ? [1, 2, -5] : ${on('shrink')} ? [2] : [1, 2]);
if (require.main === module) console.log(${on('cli')} ? 'v0' : 'v1');
`;

const requires = "const assert = require('node:assert'), app = require('../app.js');";

function shop({ runner }: Edition): string {
  // Playwright refuses equal titles.
  const group = runner === 'playwright' ? "'net ' + net" : "'net'";
  return `${requires}
describe('shop', () => {
  it('prices', async () => {
    assert.strictEqual(app.price(), 5);
    await new Promise((resolve) => setTimeout(resolve, 10));
  });
  it('names the currency', () => assert.strictEqual(app.currency, 'EUR'));
  it.skip('is skipped', () => {});
  it('is red', () => assert.fail('as ever'));
  for (const net of [1, 2]) describe(${group}, () => { it('taxes', () => assert.strictEqual(app.tax(net), net)); });
});
describe('till', () => {
  before(() => app.open());
  after(() => app.shut());
  it('rings', () => {});
  it('prints', () => {});
});
`;
}

const sideBySide = (it: string) => `let arrive; const arrived = new Promise((resolve) => { arrive = resolve; });
  ${it}('waits', () => arrived);
  ${it}('rates', async () => { arrive(); assert.strictEqual(app.rate(), 20); });`;

const secondTime = '() => { assert(tries++ > 0); }';

const likeJest = (mock: string) => `
describe('side by side', () => { ${sideBySide('it.concurrent')} });
it.each(app.coins())('takes %i', (coin) => expect(coin).toBeGreaterThan(0));
it('labels', () => expect(app.label()).toMatchSnapshot());
it('has no snapshot yet', () => expect(1).toMatchSnapshot());
it('counts its assertions', () => { expect.assertions(1); });
it('winds the clock', () => {
  ${mock}.useFakeTimers({ doNotFake: ['performance'] });
  let said; app.later((word) => { said = word; });
  ${mock}.runAllTimers();
  expect(said).toBe('due');
});`;

const coins = "for (const coin of app.coins()) it('takes ' + coin, () => assert(coin > 0));";

/** What only the runner's own API can say. The fake timers are never put back. */
const ownHabits: Partial<Record<RunnerName, string>> = {
  vitest: `it('retries', { retry: 1 }, ${secondTime});${likeJest('vi')}`,
  jest: `jest.retryTimes(1); it('retries', ${secondTime});${likeJest('jest')}`,
  mocha: `it('retries', ${secondTime}).retries(1);${coins}`,
  webdriverio: `it('retries', ${secondTime}).retries(1);${coins}`,
  node: `
describe('side by side', { concurrency: 2 }, () => { ${sideBySide('it')} });
${coins}
it('winds the clock', () => {
  const { timers } = require('node:test').mock;
  timers.enable();
  let said; app.later((word) => { said = word; });
  timers.runAll();
  assert.strictEqual(said, 'due');
});`,
};

export const snapshotFile = 'test/__snapshots__/habits.test.js.snap';

export function suiteFor(edition: Edition): Files {
  const own = ownHabits[edition.runner];
  const snapshot = edition.snapshots && `// ${edition.snapshots}\n\nexports[\`labels 1\`] = \`"paid"\`;\n`;
  const habits = `${requires} let tries = 0;
it('spawns ' + Math.random(), () => {
  const printed = require('node:child_process').execFileSync(process.execPath, ['app.js'], { env: {} });
  assert.strictEqual(String(printed), 'v1\\n');
});
${own}
`;
  return {
    'app.js': '',
    'test/shop.test.js': shop(edition),
    ...(own && { 'test/habits.test.js': habits }),
    ...(snapshot && { [snapshotFile]: snapshot }),
  };
}
