// How a generated suite is written for each runner, and how it reaches the app.
import type { Habit } from './habit.js';

export interface Setup {
  readonly script: string;
  /** The app runs as a server of its own, and not in the tests' process. */
  readonly server?: boolean;
  /** The runner takes its files in the order of their names, and they all meet the same app. */
  readonly ordersFiles?: boolean;
  readonly has: readonly Habit['needs'][];
  /** Declares `test`, `beforeAll` and `afterAll`. */
  readonly imports: string;
  /** The parameters of a journey's function, and the statement with which it skips itself. */
  readonly skip?: readonly [parameters: string, statement: string];
  config(options: {
    readonly port: number;
    readonly retries: number;
    readonly strict: boolean;
  }): Record<string, string>;
}

const vitest = {
  script: 'vitest run',
  imports: "import { afterAll, beforeAll, test } from 'vitest';",
  skip: ['context', 'context.skip()'],
} as const;

export const setups: Readonly<Record<string, Setup>> = {
  playwright: {
    script: 'playwright test',
    server: true,
    ordersFiles: true,
    has: ['retries', 'globalTeardown', 'browser'],
    imports: "import { test } from '@playwright/test';\nconst { beforeAll, afterAll } = test;",
    skip: ['', 'test.skip()'],
    config: ({ port, retries, strict }) => ({
      'playwright.config.js': `export default {
  testDir: 'test', workers: 1, retries: ${retries}, failOnFlakyTests: ${strict}, globalTeardown: './test/teardown.js',
  use: { baseURL: 'http://127.0.0.1:${port}', launchOptions: { executablePath: process.env.CHROMIUM_PATH } },
  webServer: { command: 'node src/server.js', port: ${port} },
};`,
    }),
  },
  vitest: {
    ...vitest,
    has: ['retries'],
    config: ({ retries }) => ({
      'vitest.config.js': `export default { test: { retry: ${retries}, fileParallelism: false } };`,
    }),
  },
  'vitest-with-server': {
    ...vitest,
    server: true,
    has: ['retries', 'globalTeardown'],
    config: ({ retries }) => ({
      'vitest.config.js': `export default { test: { retry: ${retries}, fileParallelism: false, globalSetup: 'test/serve.js' } };`,
      'test/serve.js': `import check from './teardown.js';
export default async () => {
  const { server } = await import('../src/server.js');
  return () => check().catch(() => { process.exitCode = 1; }).finally(() => server.close());
};`,
    }),
  },
  mocha: {
    script: 'mocha "test/*.test.js"',
    ordersFiles: true,
    has: ['retries', 'globalTeardown'],
    imports: 'const { it: test, before: beforeAll, after: afterAll } = globalThis;',
    skip: ['', 'this.skip()'],
    config: ({ retries }) => ({
      '.mocharc.json': JSON.stringify({ retries, timeout: 10_000, require: './test/fixtures.js' }),
      'test/fixtures.js': `import check from './teardown.js';
export const mochaGlobalTeardown = () => check().catch(() => process.exit(1));`,
    }),
  },
  jest: {
    script: 'NODE_OPTIONS=--experimental-vm-modules jest --runInBand',
    has: [],
    imports: '',
    config: () => ({ 'jest.config.json': JSON.stringify({ transform: {}, testTimeout: 10_000 }) }),
  },
  node: {
    script: 'node --test --test-concurrency=1 test/*.test.js',
    has: [],
    imports: "import { after as afterAll, before as beforeAll, test } from 'node:test';",
    skip: ['context', 'return context.skip()'],
    config: () => ({}),
  },
};
