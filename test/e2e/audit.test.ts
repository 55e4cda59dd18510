// `waylay audit`, through the CLI: on the fixture of planted faults, and with every other runner.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import type { Audit } from '../../src/audit/audit.js';
import { readLedger } from '../../src/ledger/ledger.js';
import { countMutants } from '../../src/report/wording.js';
import { editions, projectFor } from '../runners/editions.js';
import { checkOut, git, makeProject, readOutput, readReport, waylay } from '../support/index.js';

// Each audit keeps about one core busy.
vi.setConfig({ maxConcurrency: 2 });

const readAudit = (project: string): Audit => JSON.parse(readOutput(project, 'audit.json'));

const findingsOf = ({ journeys }: Audit) =>
  Object.fromEntries(journeys.map(({ title, findings }) => [title, findings.map(({ kind }) => kind).join()]));

/** A comment on a line of its own is about the next. */
function planted(project: string): string[] {
  return readdirSync(join(project, 'e2e')).flatMap((name) =>
    readFileSync(join(project, 'e2e', name), 'utf8')
      .split('\n')
      .flatMap((line, index) => {
        const kind = line.match(/\/\/ finding: (.+)/)?.[1];
        return kind ? `e2e/${name}:${index + (line.startsWith('//') ? 2 : 1)} ${kind}` : [];
      }),
  );
}

describe.concurrent('a suite with one planted fault of each kind', () => {
  let project: string;
  let audit: Audit;
  let ended: Awaited<ReturnType<typeof waylay>>;

  beforeAll(async () => {
    project = checkOut('weak-journeys');
    ended = await waylay(project, ['audit', '--workers', '1', '--fail-on', 'swallowed,survived']);
    audit = readAudit(project);
  });

  test('shows each fault at its line, and nothing else', () => {
    const found = audit.journeys.flatMap(({ findings }) =>
      findings.map(({ file, line, kind }) => `${file}:${line} ${kind}`),
    );
    expect(found.sort()).toEqual(planted(project).sort());
    expect(audit.journeys.flatMap(({ unchecked }) => unchecked)).toEqual([]);
  });

  test('records a kill for every journey that has one to make, and writes nothing else', () => {
    const { kills } = readLedger({ dir: project });
    for (const { id, title, kills: total } of audit.journeys) {
      expect(kills.filter(({ journey }) => journey.id === id)).toHaveLength(total);
      expect(total > 0).toBe(title !== 'checks only the frame of the page');
    }
    expect(git(project, 'status', '--porcelain')).toBe('?? .waylay/');
  });

  test('notices a weaker journey by a kill that the ledger holds, or by its going red', () => {
    const verdicts = (file: string, line: number) =>
      audit.suiteMutants
        .filter((one) => one.file === file && one.line === line)
        .map((one) => `${one.operator} ${one.verdict === 'noticed' ? one.noticed.how : one.verdict}`);
    expect(verdicts('e2e/shop-page.ts', 7)).toEqual(['delete-assertion lost-kill', 'weaken-matcher lost-kill']);
    expect(verdicts('e2e/sound.spec.ts', 17)).toEqual(['drop-step red']);
    expect(verdicts('e2e/sound.spec.ts', 9)).toEqual(['early-wait unnoticed']);
    expect(verdicts('e2e/ask.ts', 10)).toEqual(['delete-assertion unnoticed', 'weaken-matcher unnoticed']);
    expect(audit.suiteMutants.filter(({ verdict }) => verdict === 'inconclusive')).toEqual([]);

    const recorded = readLedger({ dir: project }).kills.map(({ journey, mutant }) => `${journey.id} ${mutant.id}`);
    for (const one of audit.suiteMutants) {
      if (one.verdict === 'noticed' && one.noticed.how === 'lost-kill')
        expect(recorded).toContain(`${one.noticed.journey} ${one.noticed.mutant}`);
    }
  });

  test('says what overlaps, what is unguarded and what is frozen', () => {
    const titleOf = (id: string) => audit.journeys.find((journey) => journey.id === id)?.titlePath.at(-1);
    const own = audit.journeys.filter(({ onlyKills }) => onlyKills.length > 0).map(({ id }) => titleOf(id));
    expect(own).toEqual(['are net of tax', 'frozen goods ship like any other']);
    expect(audit.journeys.filter(({ addsNone }) => addsNone)).toHaveLength(6);
    expect(audit.smallestSet.journeys).toHaveLength(3);
    expect(audit.unguarded).toMatchObject([{ file: 'shop.js', function: 'refund', reached: false }]);
    expect(audit.frozen.map(({ titlePath, journeys }) => [titlePath.join(), ...journeys.map(titleOf)])).toEqual([
      ['checks only the frame of the page', 'checks only the frame of the page'],
      ['prices', 'are net of tax'],
    ]);
    expect(ended.stdout).toMatch(/┌─ Frozen \(2\).*\n.*\n│ +✗ checks only the frame/);
    expect(readOutput(project, 'report.html')).toContain('8 journeys against');
  });

  test('fails on the findings that --fail-on names', () => {
    expect(ended).toMatchObject({ status: 1, stderr: expect.stringContaining('failing, as asked, on 2 swallowed.') });
  });
});

const app = {
  'app.js':
    'function double(n) {\n  return n * 2;\n}\nexports.double = double; // waylay-ignore: any journey would kill it\n',
  'waylay.config.json': '{ "exclude": "serve.js" }',
};
const serve = `module.exports = (port) => require('node:http').createServer((request, response) => {
  response.end(String(require('./app.js').double(4)));
}).listen(port);\n`;

test.concurrent.each(['vitest', 'jest', 'node'] as const)('%s has its journeys audited', async (name) => {
  const journeys = `const assert = require('node:assert');
    async function ask() {
      const server = require('../serve.js')(0);
      const response = await fetch('http://localhost:' + server.address().port, { headers: { connection: 'close' } });
      return response.text().finally(() => server.close());
    }
    it('is sound', async () => { assert.equal(await ask(), '8'); });
    it('is weak', async () => {
      const text = await ask();
      try { assert(text); } catch {}
      for (const letter of text.slice(9)) assert(letter);
    });`;
  const project = projectFor(editions[name], { ...app, 'serve.js': serve, 'test/a.test.js': journeys });
  expect(await waylay(project, ['audit', '--workers', '1'])).toMatchObject({ status: 0 });
  const audit = readAudit(project);
  expect(findingsOf(audit)).toEqual({ 'is sound': '', 'is weak': 'swallowed,never-ran,passes-blank,no-kills' });
  expect(audit.suiteMutants.filter(({ verdict }) => verdict === 'noticed').map(({ line }) => line)).toEqual([7, 7, 7]);
});

test.concurrent('the command runner has its scripts audited, and says which it cannot read', async () => {
  const project = makeProject({
    ...app,
    'package.json': '{}',
    'waylay.config.json': '{ "command": "sh run.sh {journey}", "journeys": "journeys/*" }',
    'run.sh': 'case $1 in *.js) node $1;; *) sh $1;; esac\n',
    'journeys/bare.js': "require('../app.js').double(1);\n",
    'journeys/shell.sh': `test "$(node -p "require('./app.js').double(4)")" = 8\n`,
    'journeys/sound.js': "if (require('../app.js').double(4) !== 8) process.exit(1);\n",
  });
  await waylay(project, ['audit', '--workers', '1']);
  const audit = readAudit(project);
  expect(Object.values(findingsOf(audit))).toEqual(['no-assertion,no-kills', '', '']);
  expect(audit.journeys.map(({ unchecked }) => unchecked.length)).toEqual([0, 3, 0]);
  expect(audit.suiteMutants).toMatchObject([{ operator: 'delete-assertion', verdict: 'noticed' }]);
});

/** Stands in for Maestro and a device. The screen shows what the app returns. */
const maestro = `const { dirname, join } = require('node:path');
const shows = (text) => new RegExp('^' + text + '$').test(require('./app.js').double(4));
function run(file, commands = require('yaml').parseAllDocuments(require('node:fs').readFileSync(file, 'utf8'))[1].toJS()) {
  for (const { assertVisible: wanted, runFlow } of commands) {
    if (wanted && !shows(wanted.text ?? wanted) && !wanted.optional) process.exit(1);
    if (typeof runFlow === 'string') run(join(dirname(file), runFlow));
    else if (runFlow && shows(runFlow.when.visible)) run(file, runFlow.commands);
  }
}
run(process.argv.at(-1));\n`;

test.concurrent('Maestro has its flows and sub-flows audited, and --tag takes only the tagged', async () => {
  const flow = (tags: string, commands: string) => `appId: app\ntags: [${tags}]\n---\n${commands}\n`;
  const project = makeProject({
    ...app,
    'package.json': '{}',
    'waylay.config.json': '{ "runner": "maestro", "command": "node maestro.js", "exclude": "maestro.js" }',
    'maestro.js': maestro,
    '.maestro/frozen-peas.yaml': flow('', '- launchApp'),
    '.maestro/parts/total.yaml': flow('', '- assertVisible: "8"'),
    '.maestro/sound.yaml': flow('frozen', '- runFlow: parts/total.yaml'),
    '.maestro/weak.yaml': flow(
      'frozen',
      '- assertVisible: { id: a, optional: true }\n- runFlow:\n    when: { visible: Sale }\n    commands:\n      - assertTrue: true',
    ).replace('id: a', 'text: "8"'),
  });
  await waylay(project, ['audit', '--workers', '1', '--tag', 'frozen']);
  const audit = readAudit(project);
  expect(findingsOf(audit)).toEqual({ sound: '', weak: 'swallowed,never-ran,no-kills' });
  expect(audit.frozen.map(({ titlePath }) => titlePath.join())).toEqual(['weak', 'sound']);
  const inSubFlow = audit.suiteMutants.filter(({ file }) => file.includes('parts/'));
  expect(inSubFlow.map(({ verdict }) => verdict)).toEqual(['noticed', 'noticed', 'noticed']);
});

test.concurrent('a sample has an interval, and a journey that leans on another is not blamed for it', async () => {
  const project = projectFor(editions.mocha, {
    'app.js': `let total = 0;\nfunction add(n) {\n  total += n;\n}\nfunction half() {\n  return total / 2;\n}\nmodule.exports = { add, half }; // waylay-ignore: it loads\n`,
    'test/a.test.js': `const { ok } = require('node:assert'), app = require('../app.js');
      it('adds', () => { app.add(8); });
      it('halves', () => { ok(app.half() === 4); });`,
  });
  const { stdout } = await waylay(project, ['audit', '--workers', '1', '--sample', '2', '--seed', '1']);
  const audit = readAudit(project);
  expect(countMutants(readReport(project))).toBe(2);
  expect(audit.sample).toMatchObject({ seed: 1, size: 2, interval: [expect.any(Number), 1] });
  expect(stdout).toContain('95% confidence interval');
  expect(audit.journeys[1]).toMatchObject({ findings: [], kills: 2 });
  expect(audit.smallestSet.journeys).toHaveLength(2);
});

test.concurrent('a weakened journey runs behind the one that it leans on, so that it can lose its kill', async () => {
  const project = projectFor(editions.mocha, {
    'app.js': 'function half(n) {\n  return n / 2;\n}\nexports.half = half; // waylay-ignore: it loads\n',
    'test/a.test.js': `const { equal } = require('node:assert'), app = require('../app.js');
      let order;
      it('orders', () => { order = { total: 8 }; });
      it('halves', () => {
        const half = app.half(order.total);
        equal(half, 4);
      });`,
  });
  await waylay(project, ['audit', '--workers', '2']);
  const deleted = readAudit(project).suiteMutants.find(({ operator }) => operator === 'delete-assertion');
  expect(deleted).toMatchObject({ verdict: 'noticed', noticed: { how: 'lost-kill' } });
});

test.concurrent('an interrupted audit keeps the verdicts that it has reached', async () => {
  const project = projectFor(editions.node, {
    'app.js': 'function half(n) {\n  return n / 2;\n}\nexports.half = half; // waylay-ignore: it loads\n',
    'test/a.test.js': `const { equal } = require('node:assert'), app = require('../app.js');
      it('halves', () => { equal(app.half(8), 4); });`,
  });
  // Slots run in threads, which need the compiled files.
  const { audit } = await import('../../dist/src/jobs/audit.js');
  const stop = new AbortController();
  const onProgress = ({ kind }) => kind === 'verdict' && stop.abort();
  const { report } = await audit({ cwd: project, workers: 1, signal: stop.signal, onProgress });
  expect(report.outcome.kind).toBe('interrupted');
  expect(report.files[0].mutants.map(({ verdict }) => verdict.kind)).toEqual(['not-run', 'killed', 'suppressed']);
});
