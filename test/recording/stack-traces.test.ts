// Error pages of apps in development show stack traces, which differ where the app's behaviour does not.
import { expect, test } from 'vitest';
import { bodyFacts } from '../../src/recording/text-facts.js';

const frames = ['at async auth (src/auth.ts:60:94)', 'at node:internal/timers:516:9', 'at Array.map (<anonymous>)'];
const message = 'at 10:30 the shop shuts';

test.each([
  ['application/json', (lines) => JSON.stringify({ stack: lines })],
  ['application/json', (lines) => JSON.stringify({ stack: lines.join('\n    ') })],
  ['text/plain', (lines) => lines.join('\n    ')],
  ['text/html', (lines) => `<pre>${lines.join('\n    ').replace('<', '&lt;')}</pre>`],
  ['text/html', (lines) => `<pre>${lines.map((line) => line.replace('<', '&lt;')).join('<br> &nbsp; &nbsp;')}</pre>`],
])('in %s, the message of a stack trace counts and its frames do not', (type, body) => {
  const facts = bodyFacts(body([message, ...frames]), type);
  expect(facts).toEqual(bodyFacts(body([message]), type));
  expect(facts.map(({ value }) => value).join()).toContain(message);
});
