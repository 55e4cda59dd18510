// Turns Playwright's tests into journeys, in the order in which it would run them with one worker.
import { relative } from 'node:path';
import { groupBy } from '../../base/collections.js';
import { journeyIds } from '../journey-id.cjs';
import type { SuiteJourney } from '../runner.js';
import type { Listing, ProjectFacts, TestFacts } from './protocol.cjs';

export interface Test extends TestFacts {
  readonly journey: SuiteJourney;
  readonly project: ProjectFacts;
  /** The projects of one phase wait for those of the phases before it. */
  readonly phase: number;
}

/** The projects that must finish before this one. A teardown waits for its set-up and all that depends on that. */
function before(project: ProjectFacts, projects: readonly ProjectFacts[]): ProjectFacts[] {
  const waitsFor = new Set(projects.filter(({ teardown }) => teardown === project.name));
  for (const { name } of waitsFor) {
    for (const other of projects) if (other.dependencies.includes(name)) waitsFor.add(other);
  }
  return [...waitsFor, ...projects.filter(({ name }) => project.dependencies.includes(name))];
}

function inPhases(projects: readonly ProjectFacts[]): { project: ProjectFacts; phase: number }[] {
  const phases = new Map<ProjectFacts, number>();
  for (const phase of projects.keys()) {
    const ready = projects.filter(
      (one) => !phases.has(one) && before(one, projects).every((other) => phases.has(other)),
    );
    for (const project of ready) phases.set(project, phase);
  }
  return [...phases].map(([project, phase]) => ({ project, phase }));
}

/** By the kind of worker that they need, then by file, then by group. */
function inRunOrder<Item extends { readonly test: TestFacts }>(items: readonly Item[]): Item[] {
  return [...groupBy(items, ({ test }) => test.workerHash).values()]
    .flatMap((same) => [...groupBy(same, ({ test }) => test.file).values()])
    .flatMap((file) => file.sort((a, b) => a.test.groupRank - b.test.groupRank));
}

/** Enough of a journey's id to tell it from the others of its file. */
export function fingerprintOf({ id }: { readonly id: string }): string {
  return id.slice(0, 6);
}

export function suiteOf({ projects, tests, hadEffects }: Listing, dir: string, nthSuite?: number): Test[] {
  const idOf = journeyIds(nthSuite);
  const named = inPhases(projects).flatMap(({ project, phase }) => {
    const own = tests.filter(({ projectId }) => projectId === project.id);
    return inRunOrder(
      own.map((test) => {
        const name = { file: relative(dir, test.file), titlePath: test.titlePath, project: project.name || undefined };
        return { test, project, phase, name, id: idOf(name) };
      }),
    );
  });

  const idsIn = (names: readonly (string | undefined)[]): string[] =>
    named.filter(({ project }) => names.includes(project.name)).map(({ id }) => id);
  const links = new Map(
    projects.map((one) => [one, { needs: idsIn(one.dependencies), cleanup: idsIn([one.teardown]) }]),
  );

  // Where the listing depends on the app, a mutant may add tests to a file. The key says which tests it had before.
  const files = hadEffects ? [...groupBy(named, ({ test, project }) => `${project.id} ${test.file}`)] : [];
  const keys = new Map(files.map(([file, own]) => [file, own.map(fingerprintOf).join(' ')]));

  return named.map(({ test, project, phase, name, id }, index) => {
    const { needs = [], cleanup = [] } = links.get(project) ?? {};
    const previous = named[index - 1];
    const journey: SuiteJourney = {
      id,
      runner: 'playwright',
      ...name,
      line: test.location.file === test.file ? test.location.line : 1,
      tags: test.tags.map((tag) => tag.replace(/^@/, '')),
      key: keys.get(`${project.id} ${test.file}`) ?? '',
      needs: test.serial && previous?.test.serial === test.serial ? [...needs, previous.id] : needs,
      cleanup,
      processKey: 'playwright',
    };
    return { ...test, journey, project, phase };
  });
}
