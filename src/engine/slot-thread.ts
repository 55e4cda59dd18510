// A thread of the pool. It owns one slot, and does the tasks that the run sends it.
import { parentPort } from 'node:worker_threads';
import { WaylayError } from '../base/errors.js';
import { Explainer } from '../difference/explainer.js';
import { judge } from '../judge/judge.js';
import type { JudgeInput } from '../judge/mutant-attempts.js';
import { judgeUnreached } from '../judge/unreached.js';
import { type FirstRunRequest, firstRun } from '../mapping/first-run.js';
import type { SuiteMap } from '../mapping/map.js';
import { type MappingRequest, mapSuite } from '../mapping/map-suite.js';
import type { Progress } from '../model/progress.js';
import type { Journeys } from '../runners/dependencies.js';
import { type AttemptRequest, withJourneysFirst } from '../slot/attempt.js';
import { type RunOnceRequest, runOnce, setSuiteSwitches } from '../slot/run-once.js';
import type { Site, SwitchedFile } from '../slot/sites.js';
import { Slot, type SlotSetup } from '../slot/slot.js';
import { type Message, threadLogger } from './log.js';

let opened: Slot | undefined;
let explainer: Explainer | undefined;

const slot = (): Slot => opened as Slot;
const attempt = (request: AttemptRequest): ReturnType<Slot['attempt']> => slot().attempt(request);
const post = (message: Message): void => parentPort?.postMessage(message);

const tasks = {
  async open(setup: SlotSetup) {
    opened = await Slot.open(setup, threadLogger(post).child({ slot: setup.slot }));
    if (setup.explains) explainer = new Explainer(setup, attempt);
    if (setup.files.some(({ ofSuite }) => ofSuite)) setSuiteSwitches(opened.twin);
  },
  mapSuite: (request: MappingRequest) => mapSuite(slot(), (progress: Progress) => post({ progress }), request),
  async firstRun(request: FirstRunRequest) {
    const attempt = await firstRun(slot(), () => {}, request);
    return { attempt, startup: slot().startup, warnings: [...slot().twin.warnings] };
  },
  /** Ports to keep off from now on. */
  async avoidPorts(ports: readonly number[]) {
    slot().avoidedPorts = ports;
  },
  runOnce: (request: RunOnceRequest) => runOnce(request, slot().twin, attempt),
  judge: (input: JudgeInput, runFirst: Journeys) =>
    explainer && runFirst.length === 0 ? explainer.judge(input) : judge(input, withJourneysFirst(runFirst, attempt)),
  judgeUnreached: (sites: readonly Site[], map: SuiteMap, loadChecks: readonly SwitchedFile[]) =>
    judgeUnreached(sites, map, loadChecks, attempt),
  pause: () => slot().pause(),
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
