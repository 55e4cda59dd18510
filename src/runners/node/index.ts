// The runner for `node:test`.
import { commandOf, describeUse, fileBeside, invocationOf } from '../hosted/runner.js';
import { HostedSession } from '../hosted/session.js';
import type { Runner } from '../runner.js';
import { invocationsIn } from '../test-script.js';
import { usesNodeTest } from './files.js';

const title = 'node:test';

export const nodeTest: Runner = {
  name: 'node',

  detect: (dir) => invocationsIn(dir).some(({ runner }) => runner === 'node') || usesNodeTest(dir),

  check: (dir, suite) => describeUse(`${title} of Node ${process.versions.node}`, invocationOf('node', dir, suite)),

  async open(context) {
    const invocation = invocationOf('node', context.dir, context.suite);
    const words = [fileBeside(import.meta.url, 'in-host.js'), ...invocation.args];
    return new HostedSession(context, { title, realm: 'server', ...commandOf(invocation, words) });
  },
};
