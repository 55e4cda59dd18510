// `npm run differential`: compares waylay with brute force on generated projects. Exits 1 on any wrong verdict.
import { cpSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { Command, Option } from 'commander';
import { removeScratchFolders } from '../../test/support/scratch.js';
import { compare, shrink } from './compare.js';
import { recipeFor } from './generate.js';
import { setups } from './runners.js';

const options = new Command('npm run differential --')
  .option('--seed <n>', 'the first seed (default: a fresh one)', Number, Date.now() % 1e9)
  .option('--mutants <n>', 'go on until this many have been compared', Number, 100)
  .option('--habits <n>', 'how many habits each project has', Number, 6)
  .addOption(new Option('--runners <names...>', 'take only these').choices(Object.keys(setups)))
  .option('--no-shrink', 'keep a project with a wrong verdict as it is')
  .parse()
  .opts<{ seed: number; mutants: number; habits: number; runners?: string[]; shrink: boolean }>();

const total = { projects: 0, withStoredMap: 0, mutants: 0, inconclusive: 0, hiddenDependence: 0, wrong: 0 };
for (let { seed } = options; total.mutants < options.mutants; seed++) {
  const recipe = recipeFor(seed, options.runners, options.habits);
  const found = await compare(recipe);
  total.projects++;
  total.withStoredMap += Number(found.usedStoredMap);
  total.wrong += found.wrong.length;
  for (const key of ['mutants', 'inconclusive', 'hiddenDependence'] as const) total[key] += found[key];
  console.log(
    `seed ${seed}, ${recipe.runner}: ${found.mutants} mutants, ${found.wrong.length} wrong, ${found.inconclusive} inconclusive`,
  );
  if (found.wrong.length > 0) {
    const smallest = options.shrink ? (await shrink(recipe, found)).found : found;
    const kept = mkdtempSync(join(tmpdir(), `differential-${seed}-`));
    cpSync(smallest.project, kept, {
      recursive: true,
      verbatimSymlinks: true,
      filter: (path) => basename(path) !== 'cache',
    });
    console.log(`${smallest.wrong.map((line) => `  ${line}\n`).join('')}  The project is in ${kept}.`);
  }
  removeScratchFolders();
}
console.log(JSON.stringify(total));
process.exitCode = total.wrong > 0 ? 1 : 0;
