// What a report counts under "Skipped files".
import { expect, test } from 'vitest';
import { list } from '../../src/jobs/list.js';
import { reviewing } from '../feedback/reviewing.js';
import { commitAll, git, writeFiles } from '../support/index.js';

test("waylay's own ledger and marks are not skipped files, committed or not", async () => {
  const { dir, dismiss } = reviewing({ 'a.js': 'go(a);\ngo(b);\n' });
  const base = git(dir, 'rev-parse', 'HEAD').trim();
  await dismiss('a.js:1');
  writeFiles(dir, { '.waylay/ledger/journey/mutant.json': '{}', 'notes.md': 'A note.' });
  commitAll(dir, 'Mark a line');
  await dismiss('a.js:2');
  for (const scope of [{ base }, { all: true }]) {
    const paths = (await list({ cwd: dir, ...scope })).skipped.map(({ path }) => path);
    expect(paths).toContain('notes.md');
    expect(paths.join()).not.toContain('.waylay');
  }
});
