// The points that two runs of the suite settle, each on a newly started twin.
import { groupBy } from '../base/collections.js';
import { count, oneLine, printable } from '../base/text.js';
import { usedOutside } from '../engine/parallel.js';
import { journeyName } from '../model/journey.js';
import type { Config, SuiteConfig } from '../project/config-schema.js';
import { compare } from '../recording/compare.js';
import type { Finding as Variation } from '../recording/findings.js';
import type { JourneyRun } from '../runners/runner.js';
import { type Attempt, isGreen } from '../slot/attempt.js';
import { type Finding, failed, notMeasured, passed, some } from './point.js';

export type TwoRuns = readonly [Attempt, Attempt];

const quoted = ({ journey }: JourneyRun): string => `"${journeyName(journey)}"`;

export function startsAndResets([first, second]: TwoRuns, { reset }: Config): Finding {
  const startFailure = first.startFailure ?? second.startFailure;
  if (startFailure)
    return failed(
      `The twin did not start${first.startFailure ? '' : ' again'}. ${oneLine(startFailure)}`,
      'Say how to start it with "start" and "url" in waylay.config.',
    );
  const red = (attempt: Attempt): JourneyRun[] => attempt.runs.filter((run) => !isGreen(run));
  if (red(first).length > 0)
    return failed(`Not every journey passes on a new twin: ${some(red(first), quoted)}.`, 'Mend or skip each.');
  if (red(second).length > 0) {
    const served = new Set(first.environment.flatMap((event) => (event.kind === 'visit' ? event.port : [])));
    const outside = [
      ...new Set(usedOutside(first.environment).flatMap(({ what, port = 0 }) => (served.has(port) ? [] : what))),
    ];
    return failed(
      `${some(red(second), quoted)} passed, and then failed on a new twin.${outside.length > 0 ? ` The twin uses ${some(outside, printable)}.` : ''}`,
      reset
        ? 'Make "reset" in waylay.config put back all that the journeys change.'
        : 'Name a command that puts the data back as "reset" in waylay.config.',
    );
  }
  const total = first.runs.filter(({ status }) => status === 'passed').length;
  if (total === 0) return failed('The suite ran no journey.', 'Make the suite run by itself first.');
  return passed(`waylay started the twin twice, and ${count(total, 'journey')} passed each time.`);
}

const remedies = {
  'The clock': 'fix the time, as with `page.clock` or a variable that the server reads',
  Randomness: 'seed the random data and ids',
  'A value': 'find the counter, random number or left-over data behind the value',
};

/** What `isRandom` marks is a time or a long id. */
function causeOf({ isRandom, difference }: Variation): keyof typeof remedies {
  if (!isRandom) return 'A value';
  const idsIn = (text = '') => text.match(/[\w-]{16,}/g)?.join();
  return idsIn(difference.without) === idsIn(difference.with) ? 'The clock' : 'Randomness';
}

export function recordsTheSame([first, second]: TwoRuns): Finding {
  const pairs = first.runs.flatMap((run) => {
    const [one, other] = [first, second].map(({ recordings }) => recordings?.get(run.journey.id));
    const hasContent = one?.steps.some(
      ({ pages, exchanges, outputs }) => pages.length + exchanges.length + outputs.length > 0,
    );
    return one?.passed && other?.passed && hasContent ? { run, one, other } : [];
  });
  // Given twice, the first recording has no noise to mask, so all that differs shows. A page caught while it changed does not count.
  const variations = pairs.flatMap(({ run, one, other }) =>
    compare([one, one], [other]).flatMap((found) =>
      found.doubt === 'unproven' || found.doubt === 'timing' ? [] : { ...found, run },
    ),
  );
  const byCause = [...groupBy(variations, causeOf)];
  const facts = byCause.map(([cause, own]) => {
    const { where, subject, step, without = 'nothing', with: then = 'nothing' } = own[0].difference;
    const { file, line } = step.place ?? own[0].run.journey;
    const what = where === 'page' || where === 'address' ? `the ${where}` : oneLine(subject, 50);
    const journeys = count(new Set(own.map(({ run }) => run)).size, 'journey');
    return `${cause} varies in ${journeys}: at ${printable(file)}:${line}, ${what} had "${oneLine(without, 50)}" and then "${oneLine(then, 50)}".`;
  });
  const steps = byCause.map(([cause]) => remedies[cause]);
  const hosts = [
    ...new Set(
      [first, second].flatMap(({ environment }) =>
        environment.flatMap((event) => (event.kind === 'host' ? event.host : [])),
      ),
    ),
  ];
  if (hosts.length > 0) {
    facts.push(`The twin asks a third-party host, whose answers can vary: ${some(hosts, printable)}.`);
    steps.push('answer those requests with a local stub');
  }
  if (facts.length > 0) return failed(facts.join(' '), `For the journeys' runs, ${steps.join('; ')}.`);
  if (pairs.length === 0)
    return notMeasured(
      'No journey passed twice and left a page, a response or an output to compare.',
      'Have journeys drive the app from outside.',
    );
  return passed(
    `The pages, responses, output and rows of ${count(pairs.length, 'journey')} were the same in two runs.`,
  );
}

export function keepsInfrastructureApart(attempts: TwoRuns, suites: readonly SuiteConfig[]): Finding {
  const runs = attempts.flatMap((attempt) => attempt.runs);
  const [lost, retried] = [
    runs.filter(({ status }) => status === 'infrastructure'),
    runs.filter(({ status, tries }) => status === 'passed' && tries > 1),
  ];
  if (suites.some(({ runner, infrastructureStatuses }) => runner === 'command' && infrastructureStatuses.length === 0))
    return failed(
      "The suite's command has no exit status of its own for a failed machine, so that would pass for a failed journey.",
      'Give it one, and name that in "infrastructureStatuses" in waylay.config.',
    );
  if (lost.length > 0)
    return failed(
      `The machine failed under ${some(lost, quoted)}: ${oneLine(lost[0]?.failure?.message ?? '')}`,
      'Mend that, so that these have a verdict.',
    );
  if (retried.length > 0)
    return failed(
      `${some(retried, quoted)} passed only on a retry, which hides whether the app or the machine failed.`,
      'Find what makes each flaky.',
    );
  if (runs.length === 0) return notMeasured('No journey ran.', 'Make the twin start first.');
  return passed(
    `Of ${count(runs.length, 'run')} of a journey, none met a failed machine or passed on a retry. A taken port, a full disk or a lost browser makes no kill.`,
  );
}
