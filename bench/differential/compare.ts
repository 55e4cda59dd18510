// Runs waylay on a generated project in each of its ways, and compares every verdict with brute force.
import { join } from 'node:path';
import type { MutationTestResult } from 'mutation-testing-report-schema';
import { freePort } from '../../src/twin/network.js';
import { bruteForce } from '../../test/support/brute-force.js';
import { repository } from '../../test/support/locations.js';
import { linkPackages } from '../../test/support/packages.js';
import { makeProject } from '../../test/support/projects.js';
import { writeFiles } from '../../test/support/scratch.js';
import { readOutput, waylay } from '../../test/support/waylay.js';
import { generate, type Recipe } from './generate.js';

export interface Comparison {
  readonly project: string;
  readonly mutants: number;
  /** The most that any one way left without a firm verdict. */
  readonly inconclusive: number;
  /** Survivors that brute force kills only through a dependence between journeys, and that `--exact` kills too. */
  readonly hiddenDependence: number;
  /** A sentence for each wrong verdict, and for each run that failed. */
  readonly wrong: readonly string[];
  /** Whether the stored map let a run skip any journey. */
  readonly usedStoredMap: boolean;
}

type Files = Readonly<Record<string, string>>;

const mapTexts = (files: Files, edit: (text: string) => string): Files =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, edit(text)]));
const withoutChange = (text: string): string => text.replace(/^.*\/\/!( new)?$/gm, '');
/** As the map of an earlier commit saw it: the changed functions did the same in other words, and new ones were absent. */
const earlier = (text: string): string => text.replace(/^.*\/\/! new$/gm, '').replace(/ \/\/!$/gm, ' void 0;');

export async function compare(recipe: Recipe): Promise<Comparison> {
  const { files, script, withHiddenDependence } = generate(recipe, await freePort());
  const project = makeProject(files, mapTexts(files, withoutChange));
  if (/^(jest|mocha)$/.test(recipe.runner)) linkPackages(join(repository, 'test/support/newest-runners'), project);
  const wrong: string[] = [];

  async function run(way: string, ...flags: string[]) {
    const { status, output } = await waylay(project, [
      'run',
      '--base',
      'main',
      '--seed',
      String(recipe.seed),
      ...flags,
    ]);
    if (status !== 0) wrong.push(`${way}: exit status ${status}: ${output.trim().split('\n').slice(-6).join('\n')}`);
    const report: Pick<MutationTestResult, 'files'> =
      status === 0 ? JSON.parse(readOutput(project, 'mutation.json')) : { files: {} };
    const mutants = Object.entries(report.files).flatMap(([file, own]) =>
      own.mutants.flatMap((mutant) => (mutant.status === 'Ignored' ? [] : { ...mutant, file })),
    );
    return { way, report, mutants, output };
  }

  const [cold, cached] = [await run('cold'), await run('cached')];
  writeFiles(project, mapTexts(files, earlier));
  const mapping = await waylay(project, ['run', '--map']);
  if (mapping.status !== 0) wrong.push(`the map: exit status ${mapping.status}: ${mapping.output}`);
  // The new file makes the cached verdicts stale, and leaves the stored map usable.
  writeFiles(project, { ...files, 'README.md': 'Mapped.' });
  const mapped = await run("with the base's map");
  const summary = {
    project,
    mutants: cold.mutants.length,
    usedStoredMap: mapped.output.includes('The stored map spared'),
  };
  if (cold.mutants.length === 0) return { ...summary, inconclusive: 0, hiddenDependence: 0, wrong };

  // Told that every mutant survives, brute force names those that make the suite fail.
  const allSurvive = Object.entries(cold.report.files).map(([file, own]) => {
    const mutants = own.mutants.flatMap((mutant) =>
      mutant.status === 'Ignored' ? [] : { ...mutant, status: 'Survived' as const },
    );
    return [file, { ...own, mutants }];
  });
  const command = `PATH="node_modules/.bin:$PATH"; ${script}`;
  const failing = await bruteForce(project, command, { report: { files: Object.fromEntries(allSurvive) } });
  const fails = new Set(failing.map(({ place }) => place));

  const excused = new Set<string>();
  const unsettled: number[] = [];
  function check({ way, mutants }: typeof cold, mayExcuse: boolean): void {
    const firm = mutants.filter(({ status }) => /Killed|Timeout|Survived|NoCoverage/.test(status));
    unsettled.push(mutants.length - firm.length);
    for (const { file, location, status, replacement } of firm) {
      const place = `${file}:${location.start.line}`;
      if (fails.has(place) === /Killed|Timeout/.test(status)) continue;
      const mayHide =
        mayExcuse && status === 'Survived' && withHiddenDependence.some((start) => file.startsWith(start));
      if (mayHide) excused.add(place);
      else
        wrong.push(
          `${way}: ${place} with \`${replacement}\` is ${status}, but the suite ${fails.has(place) ? 'fails' : 'passes'}`,
        );
    }
  }
  for (const result of [cold, cached, mapped]) check(result, true);
  const paths = new Set([...excused].map((place) => place.split(':')[0] as string));
  if (paths.size > 0) check(await run('exact', '--exact', ...paths), false);
  return { ...summary, inconclusive: Math.max(...unsettled), hiddenDependence: excused.size, wrong };
}

/** Takes habits out for as long as some verdict is still wrong. */
export async function shrink(recipe: Recipe, found: Comparison): Promise<{ recipe: Recipe; found: Comparison }> {
  const named = recipe.habits.filter((habit) => found.wrong.join().toLowerCase().includes(habit.replaceAll('-', '')));
  const smaller = [named, ...recipe.habits.map((habit) => recipe.habits.filter((other) => other !== habit))];
  for (const habits of smaller.filter(({ length }) => length > 0 && length < recipe.habits.length)) {
    const again = await compare({ ...recipe, habits });
    if (again.wrong.length > 0) return shrink({ ...recipe, habits }, again);
  }
  return { recipe, found };
}
