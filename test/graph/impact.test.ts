import { expect, test } from 'vitest';
import { renderEvidence } from '../../src/evidence/markdown.js';
import { exposureOf } from '../../src/graph/exposure.js';
import { describeMethod } from '../../src/graph/wording.js';
import { shop } from '../report/samples.js';
import { built, click, open, trafficOf } from './samples.js';

test("the impact counts each touched screen once, and keeps the author's method beside its own", () => {
  const steps = [open('/'), click('/cart', { sites: [0, 1] }), click('/pay', { sites: [1] })];
  const graph = built({ a: steps }, trafficOf({ '/': 700, '/cart': 200, '/pay': 100 }));
  const touched = { ...exposureOf(graph, [{ id: 0 }, { id: 1 }]), method: describeMethod(graph.traffic) };
  const evidence = {
    outcome: 'ready',
    commit: 'abc1234',
    base: { ref: 'main', commit: 'def5678' },
    change: { sentence: null, refactor: false },
    changesSeen: { compared: 0, uncompared: [], total: 0, differences: [] },
    totals: { change: { passed: 1, total: 1 } },
    impact: { users: null, cost: 'Lost orders', method: 'The cost is a guess.', touched },
    ...{ reasons: [], journeys: [], mutants: [], notVerified: [] },
  };
  expect(renderEvidence(evidence, shop).replaceAll('\\', '')).toMatch(
    /- Touched screens: On \/cart, \/pay: 300 views, 30% of the traffic.\n- Cost: Lost orders\n- Method: .*access.*The cost is a guess/,
  );
});
