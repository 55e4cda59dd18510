import { defineConfig } from 'vitest/config';

const e2e = (names: string): string => `test/e2e/{${names}}.test.ts`;

/** The tests that start a browser or a whole Playwright app. They run one at a time, beside the others. */
const browser = e2e(
  'audit,differential,parallel-map,playwright,report-page,review,runner-contract,runner-setups,shop,*-browser',
);
/** `npm test` must fit a quarter of an hour on two cores, so it leaves the other end-to-end tests to `npm run test:all`. */
const short = 'actionlint,bad-input,budget,copy,report-page,review,runner-contract,shop,tutorial';
const long = process.env.ALL_TESTS
  ? []
  : [`test/e2e/!(${short.replaceAll(',', '|')}).test.ts`, 'test/runners/test-script.test.ts'];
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
