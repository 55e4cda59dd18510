// test('pays', …) → test.skip('pays', …)
import { declared, isInJourney, linksOf } from '../src/syntax/code/journeys.js';
import { rangeOf } from '../src/syntax/code/lines.js';
import { type Operator, retext } from '../src/syntax/operator.js';

export const skipJourney: Operator = {
  name: 'skip-journey',
  tier: 'blunt',
  visitor: {
    *Call(path) {
      const { node } = path;
      if (declared(node) !== 'journey' || isInJourney(path)) return;
      const [start] = rangeOf(node);
      const name = linksOf(node)[0]?.name ?? '';
      yield retext(path, [start, start + name.length], `${name}.skip`, 'skips the journey');
    },
  },
};
