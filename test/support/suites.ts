// How to run each fixture's whole suite from cold, for brute force. The first failure settles the matter.
const playwright = 'node_modules/.bin/playwright test --max-failures 1';

export const coldSuites = {
  shop: playwright,
  'playwright-habits': playwright,
  'traps-state': `${playwright} --grep-invert @known-failure`,
  'traps-realms': playwright,
  database: `npm run reset && ${playwright}`,
} as const;
