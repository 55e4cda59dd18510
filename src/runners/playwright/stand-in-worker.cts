// Inside Playwright's main process: stand-ins for its workers. They hold the run open, so that what the global set-up
// made stays in place while waylay drives real workers. Then they report how the tests went, and Playwright ends the
// run as it always does: with its reporters, its global teardown and its exit status.
import childProcess = require('node:child_process');
import events = require('node:events');

import type { TestCase } from '@playwright/test/reporter';
import { wrap } from '../../probe/wrap.cjs';
import { receive, send } from './main-link.cjs';
import type { EventsByTest, TestEnd, WorkerEvent, WorkerRecipe } from './protocol.cjs';

interface TestGroup {
  readonly params: { readonly entries: readonly { readonly testId: string; readonly retry: number }[] };
}

/** A test that waylay left out cannot be affected by the mutant, so it ends as expected. */
function asExpected({ id: testId, expectedStatus, annotations, timeout }: TestCase): WorkerEvent[] {
  const end = { testId, duration: 0, status: expectedStatus, expectedStatus, errors: [], annotations, timeout };
  return [
    { method: 'testBegin', params: { testId, startWallTime: Date.now() } },
    { method: 'testEnd', params: end },
  ];
}

/** A worker ends its group at the first failure. */
function* eventsOf(group: TestGroup, sentEvents: EventsByTest, tests: Map<string, TestCase>): Iterable<WorkerEvent> {
  for (const { testId, retry } of group.params.entries) {
    const tries = sentEvents[testId];
    const sent = tries?.[retry] ?? tries?.at(-1) ?? asExpected(tests.get(testId) as TestCase);
    yield* sent;
    const { status, expectedStatus } = (sent.at(-1) as WorkerEvent).params as TestEnd;
    if (status !== 'skipped' && status !== expectedStatus) break;
  }
  yield { method: 'done', params: { fatalErrors: [], skipTestsDueToSetupFailure: [] } };
}

export function useStandInWorkers(suite: readonly TestCase[]): void {
  const tests = new Map(suite.map((test) => [test.id, test]));
  const finishing = receive<'finish'>();

  function standIn(entry: string, { env = {} }: childProcess.ForkOptions): events.EventEmitter {
    const worker = new events.EventEmitter();
    async function handle({ method, params }: WorkerEvent): Promise<void> {
      if (method === '__init__') send({ kind: 'recipe', recipe: { entry, env, init: params as WorkerRecipe['init'] } });
      if (method === '__stop__') setImmediate(() => worker.emit('exit', 0, null));
      if (method !== '__dispatch__') return;
      const { sentEvents } = await finishing;
      for (const event of eventsOf(params as TestGroup, sentEvents, tests))
        worker.emit('message', { method: '__dispatch__', params: event });
    }
    setImmediate(() => worker.emit('message', { method: 'ready' }));
    return Object.assign(worker, { send: handle });
  }

  wrap(childProcess, 'fork', (proceed, args) =>
    /playwright[\\/]lib[\\/]/.test(String(args[0]))
      ? standIn(...(args as Parameters<typeof standIn>))
      : proceed(...args),
  );
}
