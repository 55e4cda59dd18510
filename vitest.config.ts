import { defineConfig } from 'vitest/config';

const e2e = (names: string): string => `test/e2e/{${names}}.test.ts`;

/** The tests that start a browser. They run one at a time, beside the others. */
const browser = e2e('abreast,audit,playwright,quiet,report-page,review,runner-setups,shop,*-browser');
/** `npm test` must fit a quarter of an hour on two cores, so it leaves these to `npm run test:all`. */
const long = process.env.ALL_TESTS ? [] : [e2e('budget,quiet,runner-runs,runner-setups,traps,verify,*-browser')];
const endToEnd = { fileParallelism: false, testTimeout: 900_000, hookTimeout: 900_000, sequence: { groupOrder: 1 } };

export default defineConfig({
  test: {
    projects: [
      {
        oxc: { include: /\.c?ts$/ },
        test: {
          name: 'quick',
          include: ['test/**/*.test.ts'],
          exclude: ['test/e2e/**', '**/node_modules/**'],
          testTimeout: 120_000,
        },
      },
      { test: { name: 'e2e', include: ['test/e2e/*.test.ts'], exclude: [browser, ...long], ...endToEnd } },
      { test: { name: 'browser', include: [browser], exclude: long, ...endToEnd } },
    ],
  },
});
