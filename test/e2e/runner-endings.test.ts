// A suite is red whenever its runner would exit with an error, also where every test has passed.
// Where that is a matter of the runner's version, the mutant is held against the exit status of its own command.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { type Bench, onBench, outcomes } from '../runners/bench.js';
import { type Edition, editions, projectFor } from '../runners/editions.js';
import { type Files, readReport, reportedVerdicts, waylay } from '../support/index.js';

const sites = ['dirty', 'audit', 'fixture', 'late', 'flaky', 'rows', 'beta', 'snapshots', 'open', 'warn'];
const siteOf = (name: string): number => sites.indexOf(name);
const app = (isOn: string) =>
  `exports.on = (name) => { const site = ${JSON.stringify(sites)}.indexOf(name); return ${isOn}; };`;
const switched = [{ path: 'app.js', code: `__waylayHeader(); ${app('__waylay(site)')}` }];
const plain = app('site === Number(process.env.MUTANT)');

const requires = "const assert = require('node:assert'), fs = require('node:fs'), { on } = require('../app.js');";
const pays = "it('pays', () => { fs.writeFileSync('log', on('dirty') ? 'errors' : ''); });";
const check = `const fs = require('node:fs'), dirty = fs.readFileSync('log', 'utf8') || require('./app.js').on('audit');`;
const throws = `${check} if (dirty) throw new Error('the log is dirty');`;

async function isRedForReal(project: string, { script }: Edition, site: string): Promise<boolean> {
  const env = { PATH: `${join(project, 'node_modules/.bin')}:${process.env.PATH}`, MUTANT: String(siteOf(site)) };
  const [code] = await once(spawn(script, { cwd: project, env, shell: true, stdio: 'ignore' }), 'exit');
  return code !== 0;
}

const trial = (bench: Bench, site: string) =>
  bench.attempt({ journeys: bench.map.runs.map(({ journey }) => journey), site: siteOf(site) });

interface Ending {
  readonly edition: Edition;
  readonly files: Files;
  /** The mutants to try, each with what its failure says. With no words, it is for the real runner to say if it fails. */
  readonly mutants: Readonly<Record<string, RegExp | undefined>>;
}

const playwright: Omit<Ending, 'edition'> = {
  files: {
    'playwright.config.js':
      "module.exports = { testDir: 'test', retries: 1, globalTeardown: './teardown.js', reporter: [['line'], ['./strict.js']] };",
    'teardown.js': `module.exports = () => { ${throws} };`,
    'strict.js': `let complaint;
module.exports = class {
  onTestEnd(test, { attachments, retry }) { complaint ||= retry > 0 ? 'a retry' : attachments.find(({ name }) => name === 'a warning')?.name; }
  onEnd() { if (complaint) return console.log('strict:', complaint), { status: 'failed' }; }
};`,
    'test/shop.test.js': `${requires} ${pays}
const withTill = it.extend({ till: [async ({}, use) => { await use(); assert(!on('fixture'), 'the till is open'); }, { scope: 'worker' }] });
withTill('rings', ({ till }) => {});
it('warns', async ({}, info) => { if (on('warn')) await info.attach('a warning', { body: '' }); });
it('is steady', ({}, { retry }) => assert(retry > 0 || !on('flaky')));
it('opens the beta', () => { it.skip(!on('beta')); assert.fail('there is no beta'); });
for (const coin of on('rows') ? [1, -5, 2] : [1, 2]) it('takes ' + coin, () => assert(coin > 0, 'a bad coin'));`,
  },
  mutants: {
    dirty: /the log is dirty/,
    fixture: /the till is open/,
    warn: /strict: a warning/,
    flaky: /strict: a retry/,
    beta: /there is no beta/,
    rows: /a bad coin/,
  },
};

const vitest: Omit<Ending, 'edition'> = {
  files: {
    'vitest.config.mjs': "export default { test: { globalSetup: './setup.mjs' } };",
    'setup.mjs': `import { createRequire } from 'node:module'; const require = createRequire(process.cwd() + '/');
export function teardown() { ${check} if (dirty === true) throw new Error('no audit'); if (dirty) process.exitCode = 1; }`,
    'test/shop.test.js': `${requires} ${pays}
const withTill = it.extend({ till: [async ({}, use) => { await use(); assert(!on('fixture'), 'the till is open'); }, { scope: 'worker' }] });
withTill('rings', ({ till }) => {});
it('opens the beta', ({ skip }) => { if (!on('beta')) skip(); assert.fail('there is no beta'); });`,
  },
  mutants: { dirty: /status 1/, audit: undefined, fixture: undefined, beta: /there is no beta/ },
};

const jest = ({ snapshots }: Edition): Omit<Ending, 'edition'> => ({
  files: {
    'jest.config.json': '{ "globalTeardown": "./teardown.js" }',
    'teardown.js': `module.exports = async () => { ${throws} };`,
    'test/coins.test.js': `${requires} if (!on('rows')) it('takes a coin', () => {});`,
    'test/__snapshots__/shop.test.js.snap': `// ${snapshots}\n\nexports[\`labels 1\`] = \`1\`;\n`,
    'test/shop.test.js': `${requires} ${pays}
it('labels', () => { if (!on('snapshots')) expect(1).toMatchSnapshot(); });
it('logs in time', () => { if (on('late')) require('node:timers').setTimeout(() => console.log('late'), 1500); });`,
  },
  mutants: { dirty: /the log is dirty/, snapshots: undefined, late: undefined, rows: /at least one test/ },
});

const mocha: Omit<Ending, 'edition'> = {
  files: {
    '.mocharc.json': '{ "require": "./teardown.js" }',
    'teardown.js': `exports.mochaGlobalSetup = function () { this.timer = setInterval(() => {}, 1000); };
exports.mochaGlobalTeardown = function () { clearInterval(this.timer); ${throws} };`,
    'test/shop.test.js': `${requires} ${pays}
it('opens the beta', function () { if (!on('beta')) this.skip(); assert.fail('there is no beta'); });
it('ends', () => { if (on('late')) setTimeout(() => { throw new Error('too late'); }, 100); });`,
  },
  mutants: { dirty: undefined, late: undefined, beta: /there is no beta/ },
};

const node: Omit<Ending, 'edition'> = {
  files: {
    'test/shop.test.js': `${requires} ${pays}
process.on('exit', () => { if (fs.readFileSync('log', 'utf8')) process.exitCode = 1; });
it('opens the beta', (t) => { if (!on('beta')) return t.skip(); assert.fail('there is no beta'); });
it('ends', () => { if (on('late')) setTimeout(() => { throw new Error('too late'); }, 100); });`,
  },
  mutants: { dirty: /status 1/, late: undefined, beta: /there is no beta/ },
};

const ava: Omit<Ending, 'edition'> = {
  files: {
    'test/shop.test.js': `${requires} ${pays}
test.after.always((t) => t.is(fs.readFileSync('log', 'utf8'), '', 'the log is dirty'));
test('ends', (t) => { t.pass(); if (on('late')) setTimeout(() => { throw new Error('too late'); }, 100); });`,
  },
  mutants: { dirty: /the log is dirty/, late: undefined },
};

const cucumber: Omit<Ending, 'edition'> = {
  files: {
    'features/shop.feature': `Feature: shop
  Scenario Outline: is steady
    Given a payment of <coin>
    Examples:
      | coin |
      | 1    |
      | 2    |
  Scenario: opens the beta
    Given the beta
`,
    'features/steps.js': `${requires} const { AfterAll, Given } = require('@cucumber/cucumber'); let tries = 0;
Given('a payment of {int}', (coin) => { fs.writeFileSync('log', on('dirty') ? 'errors' : ''); assert(!on('flaky') || tries++ > 0); });
Given('the beta', () => (on('beta') ? 'pending' : 'skipped'));
AfterAll(() => assert(!fs.readFileSync('log', 'utf8'), 'the log is dirty'));`,
  },
  mutants: { dirty: /the log is dirty/, flaky: undefined, beta: /pending/ },
};

const run = (edition: Edition, script: string): Edition => ({ ...edition, script });
const newest: Ending[] = [
  { edition: editions.playwright, ...playwright },
  // The real Vitest sees a worker's fixture fail only if the worker ends before the summary, so it is no judge of that.
  {
    edition: run(editions.vitest, 'vitest run'),
    ...vitest,
    mutants: { ...vitest.mutants, fixture: /the till is open/ },
  },
  { edition: run(editions.jest, 'jest -i'), ...jest(editions.jest) },
  { edition: run(editions.mocha, 'mocha'), ...mocha },
  { edition: editions.node, ...node },
  { edition: run(editions.ava, 'ava'), ...ava },
  { edition: { ...run(editions.cucumber, 'cucumber-js --retry 1'), files: {} }, ...cucumber },
];
const oldest: Ending[] = [
  { edition: editions.oldestPlaywright, ...playwright },
  { edition: run(editions.oldestVitest, 'vitest run'), ...vitest },
  { edition: run(editions.oldestJest, 'jest -i'), ...jest(editions.oldestJest) },
  { edition: run(editions.oldestMocha, 'mocha'), ...mocha },
];

describe('a mutant fails a journey if it fails the real runner', () => {
  test.each([...newest, ...oldest])('$edition.title', async ({ edition, files, mutants }) => {
    const project = projectFor(edition, { ...files, 'app.js': plain, '.gitignore': 'log\nnode_modules\n' });
    await onBench(project, switched, async (bench) => {
      expect(outcomes(bench.map).filter((one) => !/ (passed|skipped)$/.test(one))).toEqual([]);
      if ('teardown.js' in files) expect(bench.map.sites.get(siteOf('audit'))?.hitOutsideJourneys).toBe(true);
      for (const [site, message] of Object.entries(mutants)) {
        const failure = (await trial(bench, site)).runs.find(({ status }) => status === 'failed')?.failure;
        if (message) expect.soft(failure?.message, site).toMatch(message);
        else expect.soft(failure !== undefined, site).toBe(await isRedForReal(project, edition, site));
      }
    });
  });
});

test('a handle that a mutant leaves open hangs a Jest that runs in band, unless it has `forceExit`', async () => {
  const suite = `${requires} it('polls', () => { if (on('open')) require('node:timers').setInterval(() => {}, 1000); });`;
  for (const [script, how] of [
    ['jest', 'hang'],
    ['jest --forceExit', undefined],
  ] as const) {
    const project = projectFor(run(editions.jest, script), { 'app.js': plain, 'test/shop.test.js': suite });
    await onBench(project, switched, async (bench) => {
      const journeys = bench.titled('polls');
      const repeatTimeout = { journey: journeys[0]?.id ?? '', ms: 60_000, journeyMs: 60_000 };
      const { runs } = await bench.attempt({ journeys, site: siteOf('open'), repeatTimeout });
      expect(runs.map(({ failure }) => failure?.how)).toEqual([how]);
    });
  }
});

test('a teardown that fails with no mutant on costs no journey, and kills no mutant', async () => {
  const project = projectFor(run(editions.jest, 'jest'), {
    'app.js': plain,
    'jest.config.json': '{ "globalTeardown": "./teardown.js" }',
    'teardown.js': "module.exports = async () => { throw new Error('no docker here'); };",
    'test/shop.test.js': `${requires} ${pays}`,
  });
  await onBench(project, switched, async (bench) => {
    expect(outcomes(bench.map)).toEqual(['pays passed']);
    expect([...bench.warnings]).toEqual([expect.stringMatching(/teardown fails with no mutant on/)]);
    expect(outcomes(await trial(bench, 'dirty'))).toEqual(['pays passed']);
  });
});

describe('where waylay cannot stand in for the runner, the real one runs each trial', () => {
  const complain = "if (require('node:fs').readFileSync('log', 'utf8')) process.exit(1);";
  const reporter = (code: string) => ({ 'strict.js': `module.exports = ${code};` });
  const custom =
    "export default { test: { pool: { name: 'own', createPoolWorker: (options) => new ForksPoolWorker(options) } } };";
  const cases: [string, Edition, Files, RegExp][] = [
    [
      'a node:test reporter',
      run(editions.node, 'node --test --test-reporter ./strict.js'),
      reporter(`async function* (events) { for await (const _ of events); ${complain} }`),
      /reporter/,
    ],
    [
      'a Mocha reporter',
      run(editions.mocha, 'mocha -R ./strict.js'),
      reporter(`class { done(failures, end) { ${complain} end(failures); } }`),
      /reporter/,
    ],
    [
      'a Jest reporter',
      run(editions.jest, 'jest'),
      {
        'jest.config.json': '{ "reporters": ["<rootDir>/strict.js"] }',
        ...reporter(`class { onRunComplete() { ${complain} } }`),
      },
      /reporter/,
    ],
    [
      'a Vitest reporter',
      run(editions.vitest, 'vitest run'),
      {
        'vitest.config.mjs': `const require = process.getBuiltinModule; export default { test: { reporters: [{ onTestRunEnd() { ${complain} } }] } };`,
      },
      /reporter/,
    ],
    [
      'a Vitest pool',
      run(editions.vitest, 'vitest run'),
      {
        'vitest.config.mjs': `import { ForksPoolWorker } from 'vitest/node';\n${custom}`,
        'test/more.test.js': `${requires} it('checks', () => assert(!on('dirty')));`,
      },
      /pool own/,
    ],
  ];
  test.each(cases)('%s', async (_, edition, files, why) => {
    const project = projectFor(edition, { ...files, 'app.js': plain, 'test/shop.test.js': `${requires} ${pays}` });
    await onBench(project, switched, async (bench) => {
      expect(bench.map.runs.map(({ failure }) => failure?.message)).toEqual([undefined]);
      expect(outcomes(bench.map)).toEqual([expect.stringMatching(why)]);
      expect(bench.map.sites.has(siteOf('dirty'))).toBe(true);
      expect((await trial(bench, 'dirty')).runs.map(({ status }) => status)).toEqual(['failed']);
    });
  });
});

test('a hook that fails only because a later journey was left out kills nothing', async () => {
  const suite = `const assert = require('node:assert'), till = require('../till.js');
describe('till', () => {
  after(() => assert.strictEqual(till.owed(), 0));
  it('sells', () => till.sell());
  it('closes', () => till.close());
});`;
  const base =
    'let owed = 0;\nexports.owed = () => owed;\nexports.close = () => { owed = 0; };\nexports.sell = () => {\n  owed += 5;\n';
  const project = projectFor(
    editions.node,
    { 'test/till.test.js': suite, 'till.js': `${base}};\n` },
    { 'till.js': `${base}  owed -= 5;\n};\n` },
  );
  await waylay(project, ['run', '--base', 'main', '--workers', '1']);
  expect(reportedVerdicts(readReport(project))).toEqual({ 'till.js:6': 'survived' });
});
