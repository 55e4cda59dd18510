// Checks the `// expect:` comments of fixtures by brute force: npx tsx bench/expectations.ts [FIXTURE…]
import { join } from 'node:path';
import type { MutantStatus, MutationTestResult } from 'mutation-testing-report-schema';
import { planChange } from '../src/plan/plan.js';
import { findChange } from '../src/project/changes.js';
import { openProject } from '../src/project/project.js';
import { bruteForce } from '../test/support/brute-force.js';
import { expectedVerdicts } from '../test/support/expectations.js';
import { checkOut } from '../test/support/projects.js';
import { scratchFolder } from '../test/support/scratch.js';
import { coldSuites } from '../test/support/suites.js';

const statuses: Record<string, MutantStatus> = { killed: 'Killed', survived: 'Survived', unreached: 'NoCoverage' };

/** The report that a run would write if it met every expectation. */
async function expectedReport(dir: string): Promise<Pick<MutationTestResult, 'files'>> {
  const expected = expectedVerdicts(dir);
  const project = await openProject(dir);
  const plan = await planChange(project, await findChange(project, { base: 'main' }));
  const files = plan.files.map(({ path, source, mutants }) => {
    const judged = mutants.map((mutant) => ({
      ...mutant,
      mutatorName: mutant.operator,
      status: statuses[expected[`${path}:${mutant.location.start.line}`] ?? ''] ?? 'Pending',
    }));
    return [path, { language: 'javascript', source, mutants: judged }];
  });
  return { files: Object.fromEntries(files) };
}

const wanted = process.argv.slice(2);
for (const [name, command] of Object.entries(coldSuites)) {
  if (wanted.length > 0 ? !wanted.includes(name) : name === 'shop') continue;
  const project = checkOut(name);
  const env = { DATABASE_FILE: join(scratchFolder('database'), 'app.sqlite') };
  const began = performance.now();
  const disagreements = await bruteForce(project, command, { report: await expectedReport(project), env });
  const seconds = Math.round((performance.now() - began) / 1000);
  console.log(`${name}, in ${seconds} s:`, disagreements.length === 0 ? 'agrees' : disagreements);
  if (disagreements.length > 0) process.exitCode = 1;
}
