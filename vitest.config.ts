import { defineConfig } from 'vitest/config';

const e2e = (names: string): string => `test/e2e/{${names}}.test.ts`;

/** The tests that start a browser. They run one at a time, beside the others. */
const browser = e2e('audit,parallel-map,playwright,report-page,review,runner-setups,shop,*-browser');
/** `npm test` must fit a quarter of an hour on two cores, so it leaves these to `npm run test:all`. */
const long = process.env.ALL_TESTS
  ? []
  : [
      e2e('audit,parallel-map,playwright,runner-setups,*-browser'),
      e2e(
        'difference,differential,endings,evidence,fallbacks,flaky,full-stack,graph,litter,machine,markup,mocked-disk',
      ),
      e2e('other-stores,outside,own-data,playwright-options,processes,queue,recording,rerun,runner-endings'),
      e2e('runner-runs,sensor,shards,source-reads,stored-map,suggest,traps,verify'),
      'test/runners/test-script.test.ts',
    ];
/** Two lanes share the cores, so a fixture's own timeout can run out. Vitest marks a test that needed its retry. */
const endToEnd = {
  retry: 1,
  fileParallelism: false,
  testTimeout: 1_500_000,
  hookTimeout: 1_500_000,
  sequence: { groupOrder: 1 },
};
/** Vite takes `.cts` for JavaScript unless it is told otherwise. */
const oxc = { include: /\.c?ts$/ };

export default defineConfig({
  test: {
    // Reading extra certificates can triple the time that Node takes to start, and the tests start thousands.
    env: { NODE_EXTRA_CA_CERTS: '', CERTS_FOR_INSTALLS: process.env.NODE_EXTRA_CA_CERTS ?? '' },
    projects: [
      {
        oxc,
        test: {
          name: 'quick',
          include: ['test/**/*.test.ts'],
          exclude: ['test/e2e/**', '**/node_modules/**', ...long],
          testTimeout: 120_000,
        },
      },
      { oxc, test: { name: 'e2e', include: ['test/e2e/*.test.ts'], exclude: [browser, ...long], ...endToEnd } },
      { oxc, test: { name: 'browser', include: [browser], exclude: long, ...endToEnd } },
    ],
  },
});
