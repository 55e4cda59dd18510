// Why a survivor gets no assertion, and what its author can do instead.

export const reasons = {
  'never-differed': 'Its value never differed, so no assertion could tell. A journey needs other data.',
  'nothing-visible':
    'No recorded text or data differed. A journey needs a step that shows the value, or an assertion on a style.',
  unrecorded: 'The run recorded nothing to compare: no page, HTTP response or output of a command.',
  unproductive: 'It is marked unproductive. Give its id to have it tried anyway.',
  rows: 'It shows only in the database. A journey needs a step that reads those rows back.',
  'no-line': 'It shows only within a helper, a hook or a fixture, and not after a line of the journey itself.',
  language: 'Its journeys are not JavaScript or TypeScript in UTF-8.',
  flaky: 'The journeys that show it are flaky, so nothing can be proved with them.',
  'not-held':
    'It shows in a page, response or output that no added line can reach. Keep that in a variable, and run again.',
  unsteady: 'What differs also changes from run to run or from day to day, so an assertion on it would be flaky.',
  shared:
    'Several journeys share the code that shows it, and no assertion held for all. It needs a journey of its own.',
  'fails-without': 'The assertions that were tried failed without the mutant too.',
  'passes-with': 'The assertions that were tried did not fail every time with the mutant.',
} as const;

export type Reason = keyof typeof reasons;

const order = Object.keys(reasons);

/** Of two reasons, the one from the try that came nearer to a proof. */
export function nearerOf(a: Reason | undefined, b: Reason): Reason {
  return a && order.indexOf(a) > order.indexOf(b) ? a : b;
}
