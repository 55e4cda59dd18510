// Runs journeys with a recording on, and makes the graph of what they went through.
import { ExitStatus, WaylayError } from '../base/errors.js';
import { count, messageLines } from '../base/text.js';
import type { Engine } from '../engine/engine.js';
import { journeyName } from '../model/journey.js';
import type { Project } from '../project/project.js';
import type { Journeys } from '../runners/dependencies.js';
import type { Attempt } from '../slot/attempt.js';
import { readDeclaredRoutes } from '../traffic/declared-routes.js';
import type { Traffic } from '../traffic/traffic.js';
import { type BuiltGraph, buildGraph } from './build.js';
import { isCovered } from './graph.js';
import { pathOf } from './paths.js';

/** A patient recording sees the links of a page that is slow to show them. */
export const recorded = { record: 'patient' } as const;

/** The first run of an engine, which finds out how the twin starts. */
export async function recordSuite(engine: Engine): Promise<Attempt> {
  engine.context.onProgress({ kind: 'phase', message: 'Recording the suite' });
  return (await engine.firstRun(recorded)).attempt;
}

export async function survey(engine: Engine, journeys: Journeys, traffic: Traffic): Promise<BuiltGraph> {
  engine.context.onProgress({ kind: 'phase', message: 'Finding the screens on which each line runs' });
  return graphOf(engine.context.project, await engine.run({ journeys, ...recorded }), traffic);
}

/** A journey that fails guards nothing, so it is left out. */
export async function graphOf(project: Project, { runs, recordings }: Attempt, traffic?: Traffic): Promise<BuiltGraph> {
  const passed = runs.filter(({ status }) => status === 'passed');
  const paths = passed.flatMap(({ journey, ms }) => {
    const recording = recordings?.get(journey.id);
    return recording ? pathOf(journey, Math.round(ms), recording) : [];
  });
  const built = buildGraph({
    paths,
    traffic,
    declared: await readDeclaredRoutes(project),
    configured: project.config.routes,
  });

  const about = (some: typeof runs, what: string): string[] =>
    some[0] ? [`${what}: ${count(some.length, 'journey')}, such as "${journeyName(some[0].journey)}".`] : [];
  const warnings = [
    ...about(
      runs.filter(({ status }) => status !== 'passed' && status !== 'skipped'),
      'Left out of the graph for not passing',
    ),
    ...about(
      passed.filter(({ journey }) => recordings?.get(journey.id)?.truncated),
      'Cut short by the size limit of a recording, so some screens may be missing',
    ),
    ...built.warnings,
  ];
  return { ...built, warnings };
}

export function assertShowsScreens({ startFailure, runs }: Attempt, { screens }: BuiltGraph): void {
  if (startFailure || !runs.some(({ status }) => status === 'passed')) {
    const failure = runs.find((run) => run.failure)?.failure?.message ?? '';
    const cause = startFailure
      ? `The twin did not start. ${startFailure}`
      : `No journey passes. ${messageLines(failure, 10).join('\n')}`;
    throw new WaylayError(cause.trim(), 'Make the suite pass by itself first.', ExitStatus.untrusted);
  }
  if (!screens.some(isCovered))
    throw new WaylayError(
      'No journey was seen to open a page of the twin, or to send it a request, so there is no graph.',
      'waylay sees the pages that Playwright drives, and the requests that reach a Node server over HTTP.',
    );
}
