// The reasons for which a first run of the suite cannot be built on, each with its remedy.
import { lookup } from 'node:dns/promises';
import { ExitStatus, WaylayError } from '../base/errors.js';
import { isLoopback } from '../probe/ports.cjs';
import { isMissingBrowser, wasEndedFromOutside } from '../runners/infrastructure.js';
import type { JourneyRun } from '../runners/runner.js';
import type { Attempt } from '../slot/attempt.js';
import { plainSources } from '../slot/sites.js';
import type { Slot } from '../slot/slot.js';
import { lastLines } from '../twin/server.js';
import { isUsable, type SuiteMap } from './map.js';

/** Journeys aimed at another machine would never meet the twin, and mutants have no business there. */
export async function refuseRemoteApp({ sessions }: Slot): Promise<void> {
  const origins = sessions.flatMap(({ origins }) => origins).filter((url) => /^https?:/.test(url) && URL.canParse(url));
  for (const { hostname } of origins.map((url) => new URL(url))) {
    if (isLoopback(hostname) || isLoopback((await lookup(hostname).catch(() => undefined))?.address ?? '')) return;
  }
  if (origins.length === 0) return;
  throw new WaylayError(
    `The journeys' base URL is ${new URL(origins[0] as string).origin}, which is not this machine, so they would never meet a mutant.`,
    'Point it at localhost for waylay, through "env" in waylay.config if the runner reads it from there.',
    ExitStatus.untrusted,
  );
}

/** Somebody else holds one of the twin's ports, and the twin could not be moved to another. */
export function refuseTakenPort({ environment, runs, startFailure }: Attempt, { twin }: Slot): void {
  const fixed = environment.some(({ kind }) => kind === 'fixed-ports');
  const served = (port: number): boolean => environment.some((event) => event.kind === 'listen' && event.port === port);
  const inTrouble = startFailure
    ? /EADDRINUSE|already in use|was not ready/i.test(startFailure)
    : runs.some(({ failure }) => failure);
  const port = [...twin.ports.taken].find((taken) => fixed || (inTrouble && !served(taken)));
  if (port === undefined) return;
  throw new WaylayError(
    `Port ${port} is in use by a process that waylay did not start, so the app that answers there is not the twin.`,
    'Stop that process, and check that the base URL is the one that the suite starts. waylay never ends a process of yours.',
    ExitStatus.untrusted,
  );
}

export async function explainStartFailure(failure: string, slot: Slot): Promise<WaylayError> {
  if (wasEndedFromOutside(failure) || /ENOSPC|no space left/i.test(failure)) {
    const remedy = 'Check that the machine has memory and disk to spare, and run again.';
    return new WaylayError(`The machine kept the twin from starting. ${failure}`, remedy, ExitStatus.untrusted);
  }
  const plain = await slot.attempt({ journeys: [], start: 'cold', sources: plainSources });
  if (plain.startFailure || /before its first journey|while loading its config/.test(failure)) {
    const remedy = /No tests found/i.test(failure)
      ? 'Add a journey, or check which files the runner takes.'
      : 'Make the suite run by itself first.';
    return new WaylayError(`The twin did not start. ${plain.startFailure ?? failure}`, remedy);
  }
  return new WaylayError(
    `The app starts from its plain source, but not once instrumented. That is waylay's fault. ${failure}`,
    'Please report it. Until it is mended, leave the file out with "exclude" in waylay.config.',
    ExitStatus.untrusted,
  );
}

export function refuseMissingBrowser(runs: readonly JourneyRun[]): void {
  const missing = runs.filter(({ failure }) => failure && isMissingBrowser(failure.message));
  const [first] = missing;
  if (!first?.failure) return;
  const projects = new Set(missing.map(({ journey }) => journey.project));
  const others = runs.find(
    ({ journey, status }) =>
      status === 'passed' && !projects.has(journey.project) && !first.journey.needs.includes(journey.id),
  );
  const orChoose = others
    ? `, or keep to the browsers that you have with "args": ["--project=${others.journey.project}"] in waylay.config`
    : '';
  throw new WaylayError(
    `The journeys have no browser to run in: ${first.failure.message.split('\n')[0]}`,
    `Run \`npx playwright install --with-deps\`${orChoose}.`,
  );
}

export function refuseRedSuite({ journeys }: SuiteMap): void {
  if (journeys.some(isUsable)) return;
  const failed = journeys.find(({ failure }) => failure);
  if (!failed?.failure)
    throw new WaylayError('The suite ran no journey.', 'Add one, or check which files the runner takes.');
  const ours = failed.standing === 'broken-by-waylay';
  throw new WaylayError(
    `No journey passes ${ours ? "once the app is instrumented. That is waylay's fault" : 'with no mutant on'}. "${failed.journey.titlePath.join(' › ')}":\n${lastLines(failed.failure.message.split('\n').slice(0, 10).join('\n'))}`,
    ours ? 'Please report it, with .waylay/out/waylay.log.' : 'Make the suite pass first.',
    ExitStatus.untrusted,
  );
}
