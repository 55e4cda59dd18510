// Turns Playwright's tests into journeys, in the order in which it would run them with one worker.
import { relative } from 'node:path';
import { journeyIds } from '../journey-id.cjs';
import type { SuiteJourney } from '../runner.js';
import type { Listing } from './lead.js';
import type { ProjectFacts, TestFacts } from './protocol.cjs';

export interface Test extends TestFacts {
  readonly journey: SuiteJourney;
  readonly project: ProjectFacts;
}

/** The projects that must finish before this one. A teardown waits for its set-up and all that depends on that. */
function before(project: ProjectFacts, projects: readonly ProjectFacts[]): ProjectFacts[] {
  const waitsFor = new Set(projects.filter(({ teardown }) => teardown === project.name));
  for (const { name } of waitsFor) {
    for (const other of projects) if (other.dependencies.includes(name)) waitsFor.add(other);
  }
  return [...waitsFor, ...projects.filter(({ name }) => project.dependencies.includes(name))];
}

function inPhases(projects: readonly ProjectFacts[]): ProjectFacts[] {
  const ordered: ProjectFacts[] = [];
  for (const _ of projects) {
    const waiting = projects.filter((project) => !ordered.includes(project));
    ordered.push(...waiting.filter((project) => before(project, projects).every((other) => ordered.includes(other))));
  }
  return ordered;
}

export function suiteOf({ projects, tests }: Listing, dir: string): Test[] {
  const idOf = journeyIds();
  const named = inPhases(projects).flatMap((project) => {
    const own = tests.filter(({ projectId }) => projectId === project.id);
    const hashes = [...new Set(own.map(({ workerHash }) => workerHash))];
    return own
      .map((test) => {
        const name = { file: relative(dir, test.file), titlePath: test.titlePath, project: project.name || undefined };
        return { test, project, name, id: idOf(name) };
      })
      .sort((a, b) => hashes.indexOf(a.test.workerHash) - hashes.indexOf(b.test.workerHash));
  });

  const idsIn = (names: readonly (string | undefined)[]): string[] =>
    named.filter(({ project }) => names.includes(project.name)).map(({ id }) => id);
  const links = new Map(
    projects.map((one) => [one, { needs: idsIn(one.dependencies), cleanup: idsIn([one.teardown]) }]),
  );

  return named.map(({ test, project, name, id }, index) => {
    const { needs = [], cleanup = [] } = links.get(project) ?? {};
    const previous = named[index - 1];
    const journey: SuiteJourney = {
      id,
      runner: 'playwright',
      ...name,
      line: test.location.file === test.file ? test.location.line : 1,
      tags: test.tags.map((tag) => tag.replace(/^@/, '')),
      key: test.id,
      needs: test.serial && previous?.test.serial === test.serial ? [...needs, previous.id] : needs,
      cleanup,
      memory: 'playwright',
    };
    return { ...test, journey, project };
  });
}
