// Every report counts the held-back lines, tells the two kinds apart, and gives the remedy of each.
import { expect, it } from 'vitest';
import { list } from '../../src/jobs/list.js';
import { renderPage } from '../../src/report/page/report-page.js';
import { renderSummary } from '../../src/report/summary.js';
import { createRepository } from '../project/repository.js';
import { waylay } from '../support/index.js';

const source = `export async function remind(config, id) {
  if (config.dryRun) return;
  await db.note.updateMany({
    where: { id },
    data: { sent: true },
  });
}
`;

it('names both kinds, of which `disposableData` lifts only one', async () => {
  const { dir } = createRepository({ 'app.js': source });
  const report = await list({ cwd: dir, all: true });
  const { stdout } = await waylay(dir, ['list', '--all']);
  for (const text of [stdout, renderSummary(report), renderPage(report)]) {
    expect(text).toContain('3 held back for safety');
    expect(text).toMatch(
      /safety switch[\s\S]*unit test[\s\S]*app\.js:1-2[\s\S]*wrong rows[\s\S]*disposableData[\s\S]*app\.js:4/,
    );
  }

  const disposable = createRepository({ 'app.js': source, 'waylay.config.json': '{ "disposableData": true }' });
  const [file] = (await list({ cwd: disposable.dir, all: true })).files;
  expect(file?.lines.filter(({ kind }) => kind === 'held-back')).toEqual([
    { line: 1, kind: 'held-back', protects: 'safety-switch' },
    { line: 2, kind: 'held-back', protects: 'safety-switch' },
  ]);
});
