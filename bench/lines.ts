// Measures the share of non-arid added lines of code that get a mutant, on commits of any repository.
//
//   npx tsx bench/lines.ts PROJECT COMMIT… [--show]
//
// PROJECT may be a sub-folder of its repository, and is only read. Its installed packages are used if it has any.
// --show prints each such line as JSON, with its mutant or the reason why it has none.
import { existsSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { parseArgs } from 'node:util';
import type { LineAccount, PlannedFile } from '../src/model/mutant.js';
import { NoMutant } from '../src/plan/no-mutant.js';
import { planChange } from '../src/plan/plan.js';
import { findChange } from '../src/project/changes.js';
import { findRepository, git } from '../src/project/git.js';
import { openProject } from '../src/project/project.js';

const NOT_CODE = new Set<string>([NoMutant.blank, NoMutant.structure, NoMutant.declaration, NoMutant.reformatted]);

const { values, positionals } = parseArgs({ allowPositionals: true, options: { show: { type: 'boolean' } } });
const [folder, ...commits] = positionals;
if (!folder || commits.length === 0) {
  console.error('Usage: npx tsx bench/lines.ts PROJECT COMMIT… [--show]');
  process.exit(2);
}

const outcomeOf = (account: LineAccount): string => (account.kind === 'nothing' ? account.reason : account.kind);
const isCounted = (outcome: string): boolean => outcome !== 'arid' && !NOT_CODE.has(outcome);

function show(commit: string, { path, source, lines, mutants }: PlannedFile): void {
  const texts = source.split(/\r\n|[\n\r\u2028\u2029]/);
  for (const account of lines.filter((line) => isCounted(outcomeOf(line)))) {
    const { line } = account;
    const { id, operator, original, replacement } = mutants.find(({ location }) => location.start.line === line) ?? {};
    const text = texts[line - 1]?.trim();
    console.log(
      JSON.stringify({ commit, path, line, text, outcome: outcomeOf(account), id, operator, original, replacement }),
    );
  }
}

const repository = await findRepository(folder);
const clone = mkdtempSync(join(tmpdir(), 'waylay-lines-'));
const dir = join(clone, relative(repository, realpathSync(folder)));
const counts: Record<string, number> = {};
try {
  await git(repository, 'clone', '--shared', '--quiet', '.', clone);
  const packages = join(realpathSync(folder), 'node_modules');
  if (existsSync(packages)) symlinkSync(packages, join(dir, 'node_modules'), 'junction');
  for (const commit of commits) {
    await git(clone, 'checkout', '--quiet', '--force', (await git(repository, 'rev-parse', commit)).trim());
    const project = await openProject(dir);
    for (const file of (await planChange(project, await findChange(project, { base: 'HEAD~1' }))).files) {
      for (const outcome of file.lines.map(outcomeOf)) counts[outcome] = (counts[outcome] ?? 0) + 1;
      if (values.show) show(commit, file);
    }
  }
} finally {
  rmSync(clone, { recursive: true, force: true });
}

const code = Object.entries(counts).reduce((sum, [outcome, count]) => sum + (isCounted(outcome) ? count : 0), 0);
const share = code > 0 ? Number(((counts.mutated ?? 0) / code).toFixed(3)) : null;
console.log(JSON.stringify({ commits: commits.length, code, share, counts }));
