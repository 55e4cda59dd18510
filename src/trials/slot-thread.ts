// A thread of the pool. It owns one slot, and does the tasks that the run sends it.
import { parentPort } from 'node:worker_threads';
import { WaylayError } from '../errors.js';
import { type Message, threadLogger } from '../log.js';
import type { SuiteJourney } from '../runners/runner.js';
import type { AttemptRequest } from './attempt.js';
import { type FirstRunRequest, firstRun } from './first-run.js';
import type { Brief } from './inquiry.js';
import { judge } from './judge.js';
import type { SuiteMap } from './map.js';
import type { Progress } from './progress.js';
import type { Site, SwitchedFile } from './sites.js';
import { Slot, type SlotSetup } from './slot.js';
import { type SurveyRequest, survey } from './survey.js';
import { inCompany, type Screening, screen, setSuiteSwitches } from './tampering.js';
import { judgeUnreached } from './unreached.js';

let opened: Slot | undefined;

const slot = (): Slot => opened as Slot;
const attempt = (request: AttemptRequest): ReturnType<Slot['attempt']> => slot().attempt(request);
const post = (message: Message): void => parentPort?.postMessage(message);

const tasks = {
  async open(setup: SlotSetup) {
    opened = await Slot.open(setup, threadLogger(post).child({ slot: setup.slot }));
  },
  survey: (request?: SurveyRequest) => survey(slot(), (progress: Progress) => post({ progress }), request),
  /** In place of a survey, where the suite may be red and the twin may not start. */
  async firstRun(request: FirstRunRequest) {
    const attempt = await firstRun(slot(), () => {}, request);
    return { attempt, arrangement: slot().arrangement, warnings: [...slot().twin.warnings] };
  },
  /** Ports to keep off from now on. */
  async standAside(ports: readonly number[]) {
    slot().aside = ports;
  },
  judge: (brief: Brief) => judge(brief, attempt),
  judgeUnreached: (sites: readonly Site[], map: SuiteMap, witnesses: readonly SwitchedFile[]) =>
    judgeUnreached(sites, map, witnesses, attempt),
  /** With `toTheEnd`, it goes on past failures. */
  attempt: ({ toTheEnd, ...request }: Omit<AttemptRequest, 'goesOn' | 'onProgress'> & { toTheEnd?: boolean }) =>
    attempt({ ...request, goesOn: () => toTheEnd ?? false }),
  /** For an audit. It must come before the first attempt. */
  probeSuite: async () => setSuiteSwitches(slot().twin),
  screen: (screening: Screening) => screen(screening, slot().twin, attempt),
  judgeInCompany: (brief: Brief, company: readonly SuiteJourney[]) => judge(brief, inCompany(company, attempt)),
  close: async () => opened?.close(),
};

export type Tasks = typeof tasks;

/** An error loses its class on the way out of a thread, so an expected one travels as a value. */
export type Reply = { readonly value: unknown } | { readonly refusal: ConstructorParameters<typeof WaylayError> };

export default async function perform({ name, args }: { name: keyof Tasks; args: unknown[] }): Promise<Reply> {
  try {
    return { value: await Reflect.apply(tasks[name], undefined, args) };
  } catch (error) {
    if (error instanceof WaylayError) return { refusal: [error.message, error.remedy, error.exitStatus] };
    throw error;
  }
}
