// The ledger's files: what they hold, when they change, and how they merge.
import { execFile } from 'node:child_process';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { readLedger, recordKills, writeKill } from '../../src/ledger/ledger.js';
import type { Outcome } from '../../src/model/report.js';
import { waylayPath } from '../../src/project/project.js';
import { listStored } from '../../src/project/store.js';
import { emptyProject, fileOf, journey, killedBy, reportOf, reportWith, shop, survived } from '../report/samples.js';
import { commitAll, git } from '../support/index.js';

const killed = killedBy('j-total');
const entry = 'ledger/j-total/mutant-0.json';
const killedIds = (project: { dir: string }) => readLedger(project).kills.map(({ mutant }) => mutant.id);

test('an entry is as the manual shows it', async () => {
  const project = emptyProject();
  await recordKills(project, shop);
  const manual = readFileSync(new URL('../../docs/ledger.md', import.meta.url), 'utf8');
  const written = readFileSync(waylayPath(project, 'ledger/j-total/1b7e40c2.json'), 'utf8');
  expect(JSON.parse(written)).toEqual(JSON.parse(manual.match(/```json\n(.*?)```/s)?.[1] ?? ''));
  expect(killedIds(project).sort()).toEqual(['0c6d21ab', '1b7e40c2', '3d5a97f4', '52aa08d3', '70d9c4be']);
});

test('a file is left alone when only lines, line endings and messages change', async () => {
  const project = emptyProject();
  const record = (source: string, original: string, verdict = killed) =>
    recordKills(project, reportOf([fileOf('a.ts', source, [['mutant-0', original, ';', verdict]])]));
  await record('go(\n);', 'go(\n);');
  const { ino, mtimeMs } = statSync(waylayPath(project, entry));
  await record('\r\n\r\ngo(\r\n);', 'go(\r\n);', { ...killed, message: 'another' });
  expect(statSync(waylayPath(project, entry))).toMatchObject({ ino, mtimeMs });
  await record('go(\n);', 'go(\n);', { ...killed, how: 'crash' });
  expect(readLedger(project).kills).toMatchObject([{ how: 'crash' }]);
});

test('a run never drops an entry', async () => {
  const project = emptyProject();
  await recordKills(project, reportWith([killed, killed]));
  await recordKills(project, reportWith([survived], { journeys: [] }));
  expect(killedIds(project)).toEqual(['mutant-0', 'mutant-1']);
});

test.each<[Outcome, string[]]>([
  [{ kind: 'interrupted' }, ['mutant-0']],
  [{ kind: 'untrusted', cause: 'No probe was hit.', remedy: 'Check it.' }, []],
])('a run that is %j records %j', async (outcome, ids) => {
  const project = emptyProject();
  await recordKills(project, reportWith([killed], { outcome }));
  expect(killedIds(project)).toEqual(ids);
});

test('an accepted loss lasts until the kill is made again', async () => {
  const project = emptyProject();
  await recordKills(project, reportWith([killed]));
  for (const kill of readLedger(project).kills)
    await writeKill(project, { ...kill, lossAccepted: { reason: 'moved' } });
  await recordKills(project, reportWith([survived]));
  expect(readLedger(project).kills[0]?.lossAccepted).toEqual({ reason: 'moved' });
  await recordKills(project, reportWith([killed]));
  expect(readLedger(project).kills[0]).not.toHaveProperty('lossAccepted');
});

test('a damaged entry is named and kept, and the other kills are still recorded', async () => {
  const project = emptyProject();
  await recordKills(project, reportWith([killed]));
  writeFileSync(waylayPath(project, entry), '{\n  "version": 1,\n  oops');
  await expect(recordKills(project, reportWith([killed, killed]))).rejects.toThrow(`.waylay/${entry}:3:`);
  expect(() => readLedger(project)).toThrow(`.waylay/${entry}:3:`);
  expect(readFileSync(waylayPath(project, entry), 'utf8')).toContain('oops');
  expect(listStored(project, 'ledger')).toHaveLength(2);
});

test('any id gets a file of its own, inside the ledger, on any file system', async () => {
  const project = emptyProject();
  const ids = ['../../outside', 'CHECKOUT', 'checkout', 'nul', 'a:b', 'x'.repeat(300)];
  await recordKills(
    project,
    reportWith(
      ids.map((id) => killedBy(id)),
      { journeys: ids.map((id) => journey(id, 'a')) },
    ),
  );
  const folders = listStored(project, 'ledger').map((path) => path.match(/^ledger\/([a-z0-9]{6,64})\/[^/]+$/)?.[1]);
  expect(new Set(folders.filter(Boolean)).size).toBe(ids.length);
});

test('two branches that add kills to one journey merge', async () => {
  const project = emptyProject();
  git(project.dir, 'init', '-b', 'main');
  commitAll(project.dir, 'start');
  for (const [branch, verdicts] of Object.entries({ one: [killed, killed], two: [killed, survived, killed] })) {
    git(project.dir, 'checkout', '-b', branch, 'main');
    await recordKills(project, reportWith(verdicts));
    commitAll(project.dir, branch);
  }
  git(project.dir, 'merge', 'one', '-m', 'merge');
  expect(killedIds(project)).toEqual(['mutant-0', 'mutant-1', 'mutant-2']);
});

test('runs at the same time lose nothing and damage nothing', async () => {
  const project = emptyProject();
  const script = `
    import { readFileSync } from 'node:fs';
    import { readLedger, recordKills } from '${new URL('../../dist/src/ledger/ledger.js', import.meta.url)}';
    await recordKills({ dir: '.' }, JSON.parse(readFileSync(process.argv[1], 'utf8')));
    readLedger({ dir: '.' });`;
  const runs = (['assertion', 'crash', 'hang'] as const).map((how, run) => {
    const verdicts = Array.from({ length: 60 }, (_, n) => (n % 3 === run ? survived : { ...killed, how }));
    writeFileSync(join(project.dir, how), JSON.stringify(reportWith(verdicts)));
    return promisify(execFile)(process.execPath, ['--input-type=module', '-e', script, how], { cwd: project.dir });
  });
  await Promise.all(runs);
  expect(killedIds(project)).toHaveLength(60);
});
