// Runs first in a worker of WebdriverIO's that uses Mocha. It follows the tests, and leaves out those that are not wanted.
import Module = require('node:module');
import path = require('node:path');

import { wrap } from '../../probe/wrap.cjs';
import { currentRequest, forgetPreload } from '../hosted/mailbox.cjs';
import { packageVariable } from '../hosted/protocol.cjs';
import { type TestFacts, TestReporter } from '../hosted/test-reporter.cjs';
import { type Runner, Selection, type Test } from '../mocha/selection.cjs';
import { watchLines } from '../mocha/test-lines.cjs';
import { taskVariable, type WorkerTask } from './launcher.cjs';

const { files, project, baseUrl }: WorkerTask = JSON.parse(process.env[taskVariable] as string);

class ProjectReporter extends TestReporter<Test> {
  override declare(test: Test, facts: TestFacts): boolean {
    return super.declare(test, { ...facts, project });
  }
}

/** Chromium does not say which address refused it, and a run needs that to start the app. */
function nameRefusedAddress(_: Test, error: unknown): void {
  if (error instanceof Error && baseUrl)
    error.message = error.message.replace(/ERR_CONNECTION_REFUSED/, `$& at ${baseUrl}`);
}

function followTests(Mocha: { prototype: object; Suite: { prototype: object } }): void {
  const all = currentRequest();
  // The journeys of other workers would count as gone from their files.
  const request = { ...all, wanted: all.wanted?.filter((one) => one.project === project && files.includes(one.file)) };
  const lines = watchLines(Mocha, request);
  wrap<{ reporter(reporter: unknown): void }>(Mocha.prototype, 'run', (proceed, args, mocha) => {
    mocha.reporter(
      class {
        constructor(runner: Runner) {
          runner.on('fail', nameRefusedAddress);
          new Selection(new ProjectReporter(request), lines).follow(runner);
        }
      },
    );
    return proceed(...args);
  });
}

forgetPreload(__filename);
const paths = [process.cwd(), process.env[packageVariable] as string];
const framework = require.resolve('@wdio/mocha-framework/package.json', { paths });
followTests(Module.createRequire(path.resolve(framework))('mocha'));
