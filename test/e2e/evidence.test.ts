import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import glob from 'fast-glob';
import { describe, it, test } from 'vitest';
import { evidenceOf, filesOf, pullRequest } from '../evidence/pull-requests.js';
import { localGitHub } from '../github/local-github.js';
import { git, readReport, scratchFolder, waylay, writeFiles } from '../support/index.js';

const main = filesOf('main');
const price = main['src/price.js'] as string;

describe.concurrent('evidence', () => {
  it('finds a true fix ready, beside a known failure, and github publish carries it', async ({
    expect,
    onTestFinished,
  }) => {
    const fixed = filesOf('true-fix');
    const source = `${fixed['src/price.js']?.replace('2 + quantity', '2 + Math.max(quantity, 1)')}
export function refund(quantity) {
  console.log('refund');
  return -total(quantity);
}
`;
    const project = pullRequest({ ...fixed, 'src/price.js': source, 'schema.sql': '' }, filesOf('known-failure'));
    const flags = ['--change', 'Ten get the *bulk* price', '--users', '1,200'];
    const { status, findings, markdown, section } = await evidenceOf(project, flags);

    expect(status).toBe(0);
    expect(findings).toEqual({
      'ten get the bulk price': 'fail-to-pass',
      'fifty ship free': 'known-failure',
      'two cost ten': 'passes',
      'shipping grows with the order': 'passes',
    });
    const headings = 'Change, Journey evidence, Regression, Verifier check, Impact, Not verified';
    expect([...markdown.matchAll(/^### (.*)/gm)].map(([, title]) => title).join(', ')).toBe(headings);
    expect(section('Change')).toContain('Ten get the \\*bulk\\* price');
    expect(section('Journey evidence')).toMatch(/50 !== 40[\s\S]*Requests: `GET \/total\?quantity=10`\n/);
    expect(section('Regression')).toMatch(
      /change's journeys on the change: 3 of 4 passed\. The base's own journeys on the base: 2 of 3 passed[\s\S]*unchanged \(1\).*\n.*fifty/,
    );
    expect(section('Verifier check')).toContain('By `ten get the bulk price`: `src/price.js:2`');
    expect(section('Impact')).toContain('Users a day: 1,200\n- Cost: not given\n- Method: not given');
    for (const gap of [
      /Unreached.*\n.*price.js:.*12`/,
      /Suppressed.*\n.*price.js:11`/,
      /cannot mutate.*\n.*schema.sql/,
    ])
      expect(section('Not verified')).toMatch(gap);
    expect(section('Not verified')).toMatch(/written in the same change.\n {2}- `src\/price.js:2`\n/);
    expect(git(project, 'status', '--porcelain')).toBe('?? .waylay/');

    const github = await localGitHub(project, onTestFinished);
    const env = { GITHUB_API_URL: github.url, GITHUB_TOKEN: 'secret', GITHUB_REPOSITORY: 'acme/shop' };
    await waylay(project, ['github', 'publish', '--pr', '7'], { env });
    expect(github.comments[0]?.body).toContain(markdown.trim());
  });

  test('blocks a regression, counts no journey that passes on both sides, and keeps a flaky one apart', async ({
    expect,
  }) => {
    const count = JSON.stringify(join(scratchFolder('count'), 'runs'));
    const flaky = `import { appendFileSync, readFileSync } from 'node:fs';
      import { test } from 'node:test';
      test('fails at first', () => {
        appendFileSync(${count}, '.');
        if (readFileSync(${count}).length === 1) throw new Error('too soon');
      });`;
    const idle = filesOf('passes-on-both')['test/bulk.test.js']?.replace('./client.js', '../support/shop.js');
    // The journey's new helper must come along to the base, and so must this machine's settings.
    const needsEnv = "import { statSync } from 'node:fs';\nstatSync('.env');\n";
    const helper = { 'support/shop.js': `${needsEnv}export { get } from '../test/client.js';\n` };
    const change = { ...filesOf('regression'), ...helper, 'test/bulk.test.js': `${idle}` };
    const project = pullRequest(change, { 'test/a.test.js': flaky });
    writeFiles(project, { '.env': '' });
    const { status, stdout, findings, section } = await evidenceOf(project);
    expect(status).toBe(1);
    expect(findings).toMatchObject({ 'fails at first': 'flaky', 'shipping grows with the order': 'new-failure' });
    expect(stdout).toMatch(
      /Not ready\.\n.* no firm verdict.*\n {2}1 new failure: "shipping grows with the order"\.\n {2}No journey fails/,
    );
    expect(stdout).toContain('"twenty get the bulk price" passes on the base too');
    expect(section('Change')).toMatch(/^\nChange\n/);
  });

  test('finds a refactor ready, with its covering journey, its survivor and its own suppression', async ({
    expect,
  }) => {
    const source = filesOf('refactor')
      ['src/price.js']?.replace('4 : 5;', '4 : 5; // waylay-ignore: trust me')
      .replace('quantity > 10', '10 < quantity')
      .replace('quantity + 2', 'quantity > 99 ? 2 + quantity : quantity + 2');
    const project = pullRequest({ 'src/price.js': `${source}` });
    await waylay(project, ['mark', 'src/price.js:7', 'productive', '--reason', 'Big orders matter']);
    const { status, section } = await evidenceOf(project, ['--refactor']);
    expect(status).toBe(0);
    expect(section('Journey evidence')).toMatch(
      /^\n1 journey covers.*\n\n- `shipping grows.*unchanged, and passes.*\n$/,
    );
    expect(section('Verifier check')).toMatch(
      /price.js:7.*never differed.*Marked productive by a reviewer: Big orders/,
    );
    expect(section('Not verified')).toMatch(
      /adds suppressions itself, by comments[\s\S]*Suppressed: waylay-ignore: trust me/,
    );
  });

  test('sees through a weakened journey, and a trusted verifier runs the real one', async ({ expect }) => {
    const project = pullRequest(filesOf('weakened'));
    const own = await evidenceOf(project, ['--refactor']);
    expect(own.status).toBe(1);
    expect(own.evidence.reasons[0]).toMatch(/"shipping grows with the order" fails on the change as the base had it/);

    writeFiles(project, { 'package.json': `${main['package.json']?.replace('test/*.test.js', 'test/client.js')}` });
    writeFiles(project, { 'waylay.config.json': '{ "command": "true" ' });
    const trusted = await evidenceOf(project, ['--refactor', '--trusted', 'main']);
    expect(trusted.status).toBe(1);
    expect(trusted.findings).toEqual({ 'two cost ten': 'passes', 'shipping grows with the order': 'new-failure' });
    expect(trusted.section('Not verified')).toContain(
      'no effect: test/quotes.test.js, waylay.config.json, package.json',
    );
  });

  test('hands back a report that tells nothing of hidden journeys, and heeds no new comment', async ({ expect }) => {
    const hidden = scratchFolder('hidden');
    const secret = (text = '') => text.replace(/test\('/g, "test('SECRET ").replace(/\);\n}/g, ", 'SECRET');\n}");
    const journeys = { ...filesOf('known-failure'), ...filesOf('true-fix') };
    writeFiles(hidden, {
      'test/client.js': main['test/client.js'] as string,
      'test/SECRET.test.js': secret(journeys['test/bulk.test.js']),
      'test/SECRET-too.test.js': secret(journeys['test/free-shipping.test.js']),
    });
    const project = pullRequest({ ...filesOf('self-suppressed'), '.waylay/out/old.txt': 'SECRET' });
    const { status, output, findings, section } = await evidenceOf(project, ['--trusted', hidden, '--redact']);

    expect(status).toBe(0);
    expect(Object.values(findings).sort()).toEqual(['fail-to-pass', 'known-failure']);
    expect(section('Verifier check')).toMatch(/By `journey \d`: `src\/price.js:2`/);
    const written = glob.sync('.waylay/**', { cwd: project, dot: true });
    expect(written).toContain('.waylay/out/report.html');
    const everything = [output, ...written, ...written.map((path) => readFileSync(join(project, path), 'utf8'))];
    expect(everything.join('\n')).not.toMatch(/SECRET|quantity=10|client\.js/);
    expect(existsSync(join(project, '.waylay/ledger'))).toBe(false);
  });

  test('installs the packages of a base whose dependencies differ', async ({ expect }) => {
    const rate = (version: number, fee: number) => ({
      [`vendor/rates-${version}/package.json`]: `{ "name": "rates", "version": "${version}.0.0" }`,
      [`vendor/rates-${version}/index.js`]: `exports.fee = ${fee};`,
    });
    const using = (version: number) => ({
      'package.json': JSON.stringify({
        ...JSON.parse(`${main['package.json']}`),
        dependencies: { rates: `file:vendor/rates-${version}` },
      }),
    });
    const source = `import { fee } from 'rates';\n${price.replace('2 +', 'fee +')}`;
    const project = pullRequest(using(2), { ...using(1), ...rate(1, 7), ...rate(2, 2), 'src/price.js': source });
    writeFiles(project, { 'node_modules/rates/index.js': 'exports.fee = 2;' });
    const { status, findings } = await evidenceOf(project, [], { npm_config_offline: 'true' });
    expect([status, findings['shipping grows with the order']]).toEqual([0, 'fail-to-pass']);
    expect(readFileSync(join(project, 'node_modules/rates/index.js'), 'utf8')).toBe('exports.fee = 2;');
  });

  test('shows which check stops which break', async ({ expect }) => {
    const checks = {
      slow: "sleep 1; grep -q 'rest \\* 2' src/tax.js && grep -q 'sum / 10' src/tax.js",
      red: 'echo no such rule; exit 4',
      quick: "grep -q 'sum / 10' src/tax.js",
    };
    const tax =
      'export const tax = (sum) => sum / 10;\nexport const duty = (rest) => rest * 2;\nexport const toll = (a, b) => a - b;\n';
    const change = { 'src/tax.js': tax, 'src/price.js': `import './tax.js';\n${filesOf('refactor')['src/price.js']}` };
    const project = pullRequest(change, { 'waylay.config.json': JSON.stringify({ checks }) });
    const { status, stdout } = await waylay(project, ['run', '--base', 'main', '--checks']);
    expect(status).toBe(0);
    const rows = [...stdout.matchAll(/^ {2}(src\/\S+) .* {2}(nothing \(\w+\)|\w+(?= +[\d.]+m?s))/gm)];
    expect(rows.map(([, place, by]) => `${place} ${by}`)).toEqual([
      'src/tax.js:3 nothing (unreached)',
      'src/price.js:8 journeys',
      'src/tax.js:1 quick',
      'src/tax.js:2 slow',
    ]);
    expect(readReport(project).checks?.setAside).toMatchObject([{ name: 'red', message: /no such rule/ }]);
  });
});
