// The runner for `node:test`.
import { argsOf, commandOf, fileBeside } from '../hosted/runner.js';
import { HostedSession } from '../hosted/session.js';
import type { Runner } from '../runner.js';
import { usesNodeTest } from './files.js';

const title = 'node:test';

export const nodeTest: Runner = {
  name: 'node',
  reloadsModules: true,

  detect: usesNodeTest,

  check: () => `${title} of Node ${process.versions.node}`,

  async open(context) {
    const words = [fileBeside(import.meta.url, 'in-host.js'), ...argsOf(context)];
    return new HostedSession(context, { title, realm: 'server', ...commandOf(context, words) });
  },
};
