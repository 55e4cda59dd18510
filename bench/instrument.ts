// Plans and instruments other people's code, and checks that every output parses and has as many lines as its input.
// Usage: npx tsx bench/instrument.ts [FOLDER] [LINES] [one|all]
import { readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from '@babel/parser';
import fg from 'fast-glob';
import { instrument } from '../src/instrument/instrument.js';
import type { PlannedFile } from '../src/model/mutant.js';
import { planChange } from '../src/plan/plan.js';
import { loadConfig } from '../src/project/config.js';
import { parseSource } from '../src/syntax/parse.js';

const [folder = 'node_modules', wanted = '200000', candidates = 'one'] = process.argv.slice(2);
const perLine = candidates === 'all' ? 'all' : 'one';
const dir = realpathSync(folder);
const project = { dir, repository: dir, config: await loadConfig(dir) };
const lineCount = (text: string): number => text.split('\n').length;

/** One file from each package in turn, so that no author's style fills the sample. */
function sample(): string[] {
  const paths = fg.sync('**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx}', {
    cwd: dir,
    ignore: ['**/*.d.*', '**/*.min.*'],
    followSymbolicLinks: false,
  });
  const seen = new Map<string, number>();
  const ranked = paths.sort().map((path) => {
    const owner = /^(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? '';
    seen.set(owner, (seen.get(owner) ?? 0) + 1);
    return { path, rank: seen.get(owner) ?? 0 };
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ path }) => path);
}

const totals = { files: 0, lines: 0, skipped: 0, mutants: 0, unplaced: 0, comparingSites: 0, bytesIn: 0, bytesOut: 0 };
const seconds = { planning: 0, instrumenting: 0 };
const failures: string[] = [];

async function timed<T>(step: keyof typeof seconds, work: () => T): Promise<Awaited<T>> {
  const start = performance.now();
  const result = await work();
  seconds[step] += (performance.now() - start) / 1000;
  return result;
}

async function check(file: PlannedFile): Promise<void> {
  const sites = file.mutants.map((mutant, site) => ({ site, mutant }));
  const { code, unplaced, comparingSites } = await timed('instrumenting', () => instrument(file, sites, ';'));
  // Not parseSource: the output may pass the limits that are set on input.
  parse(code, {
    ...parseSource(file.path, file.source).scripts[0]?.dialect,
    errorRecovery: false,
    allowReturnOutsideFunction: true,
    allowUndeclaredExports: true,
  });
  if (lineCount(file.source) > 2 && lineCount(code) !== lineCount(file.source)) throw new Error('its lines moved');
  totals.files++;
  totals.lines += lineCount(file.source);
  totals.mutants += sites.length;
  totals.unplaced += unplaced.length;
  totals.comparingSites += comparingSites.length;
  totals.bytesIn += file.source.length;
  totals.bytesOut += code.length;
}

for (const path of sample()) {
  if (totals.lines >= Number(wanted)) break;
  const count = lineCount(readFileSync(join(dir, path), 'utf8'));
  // Longer files are bundles, and a few of them would be the whole sample.
  if (count > 5000) continue;
  const change = { files: [{ path, lines: Array.from({ length: count }, (_, index) => index + 1) }], skipped: [] };
  try {
    const plan = await timed('planning', () => planChange(project, change, { perLine }));
    totals.skipped += plan.skipped.length;
    for (const file of plan.files) await check(file);
  } catch (error) {
    failures.push(`${path}: ${error}`);
  }
}

console.log({ ...totals, seconds, failures });
process.exitCode = failures.length > 0 ? 1 : 0;
