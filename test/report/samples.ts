// Reports to draw from: a shop's pull request with every verdict, and builders for other situations.
import type { Position } from '../../src/model/mutant.js';
import type { JudgedMutant, Report, ReportedFile, ReportedJourney } from '../../src/model/report.js';
import { scoreOf } from '../../src/model/tally.js';
import type { Killed, Survived, Verdict } from '../../src/model/verdict.js';
import { scratchFolder } from '../support/index.js';

export function emptyProject(): { dir: string } {
  return { dir: scratchFolder('report') };
}

export function killedBy(journey: string, more: Partial<Killed> = {}): Killed {
  return { kind: 'killed', journey, sequence: [journey], how: 'assertion', message: 'Expected 9, got 11', ...more };
}

export const survived: Survived = { kind: 'survived', why: 'nothing-looked', passed: [{ journey: 'j-total' }] };

export function journey(id: string, title: string, more: Partial<ReportedJourney> = {}): ReportedJourney {
  const place = { file: 'e2e/cart.spec.ts', line: 4 };
  return {
    id,
    runner: 'playwright',
    ...place,
    titlePath: title.split(' > '),
    tags: [],
    standing: 'sound',
    ms: 840,
    ...more,
  };
}

export function mutantAt(
  source: string,
  range: readonly [number, number],
  more: Partial<JudgedMutant> & Pick<JudgedMutant, 'replacement'>,
): JudgedMutant {
  const at = (offset: number): Position => {
    const lines = source.slice(0, offset).split(/\r\n|[\n\r\u2028\u2029]/);
    return { line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
  };
  return {
    id: 'abcdef12',
    file: 'src/cart.ts',
    location: { start: at(range[0]), end: at(range[1]) },
    range,
    operator: 'negate-condition',
    description: 'negate the condition',
    original: source.slice(...range),
    verdict: survived,
    reachedBy: ['j-total'],
    trials: [],
    ...more,
  };
}

type Break = [id: string, original: string, replacement: string, verdict: Verdict, more?: Partial<JudgedMutant>];

/** Every line of `source` is in scope. */
export function fileOf(path: string, source: string, breaks: readonly Break[]): ReportedFile {
  const mutants = breaks.map(([id, original, replacement, verdict, more]) => {
    const start = source.indexOf(original);
    return mutantAt(source, [start, start + original.length], { id, file: path, replacement, verdict, ...more });
  });
  const lines = source
    .trimEnd()
    .split('\n')
    .map((_, index): ReportedFile['lines'][number] => {
      const line = index + 1;
      const verdict = mutants.find(({ location }) => location.start.line === line)?.verdict;
      if (!verdict) return { line, kind: 'nothing', reason: 'nothing to mutate' };
      if (verdict.kind !== 'suppressed') return { line, kind: 'mutated' };
      return { line, kind: 'arid', rule: verdict.rule, reason: verdict.reason };
    });
  return { path, source, mutants, lines };
}

export function reportOf(files: readonly ReportedFile[], more: Partial<Report> = {}): Report {
  return {
    version: 1,
    outcome: { kind: 'done', score: scoreOf(files) },
    base: { ref: 'main', commit: '4f2a9c1d0e8b7a6f5e4d3c2b1a09f8e7d6c5b4a3' },
    runners: ['playwright'],
    files,
    skipped: [],
    journeys: [journey('j-total', 'cart > shows the total')],
    warnings: [],
    ms: 48_200,
    ...more,
  };
}

/** One mutant for each verdict given, with the ids `mutant-0`, `mutant-1` and so on. */
export function reportWith(verdicts: readonly Verdict[], more: Partial<Report> = {}): Report {
  const files = verdicts.map((verdict, n) => fileOf(`src/f${n}.ts`, 'go(a);\n', [[`mutant-${n}`, 'a', '!a', verdict]]));
  return reportOf(files, more);
}

/** A report with `text` wherever a user's words can turn up. */
export function reportSaying(text: string): Report {
  const step = { title: text, place: { file: text, line: 1 } };
  const verdicts: Verdict[] = [
    { ...survived, passed: [{ journey: 'j-total', step }] },
    killedBy('j-total', { message: text, step, sequence: [text, 'j-total'] }),
    { kind: 'unreached', fileLoaded: true },
    { kind: 'inconclusive', cause: 'flaky', detail: text },
    { kind: 'not-run', cause: 'budget' },
    { kind: 'suppressed', rule: text, reason: text },
  ];
  const files = verdicts.map((verdict, n) =>
    fileOf(`${text}${n}`, `go(${text}); // ${text}\n${text}\n`, [
      [`mutant-${n}`, `go(${text})`, text, verdict, { description: text, operator: text }],
    ]),
  );
  const failure = { how: 'crash', message: text } as const;
  return reportOf(files, {
    outcome: { kind: 'untrusted', cause: text, remedy: text },
    base: { ref: text, commit: 'abc1234' },
    runners: [text],
    skipped: [{ path: text, kind: 'excluded', reason: text }],
    journeys: [journey('j-total', text, { file: text, project: text, standing: 'flaky', failure })],
    warnings: [text],
  });
}

const cart = `import { findCoupon } from './coupons';

/** What the customer pays, in cents. */
export function total(cart: Cart, code?: string): number {
  const subtotal = sum(cart.items.map((item) => item.price * item.quantity));
  const shipping = subtotal >= 5000 ? 0 : 499;
  const coupon = findCoupon(code);
  logger.info('pricing a cart', { subtotal, code });
  if (!coupon) return subtotal + shipping;
  if (coupon.expires < Date.now()) {
    throw new Error(\`The coupon \${code} has expired\`);
  }
  return subtotal - coupon.cents + shipping;
}
`;

const checkout = `export async function placeOrder(form: HTMLFormElement) {
  const order = await api.post('/orders', new FormData(form));
  badge.textContent = '0';
  while (order.pending) await order.refresh();
  if (order.gift) showGiftNote(order);
  location.assign(\`/orders/\${order.id}\`);
}
`;

const stepAt = (title: string, line: number) => ({ title, place: { file: 'e2e/cart.spec.ts', line } });
const pay = stepAt("Click getByRole('button', { name: 'Pay' })", 31);
const removal = { operator: 'remove-statement', description: 'remove the statement' };

export const shop: Report = reportOf(
  [
    fileOf('src/cart.ts', cart, [
      [
        '1b7e40c2',
        'item.price * item.quantity',
        'item.price / item.quantity',
        killedBy('j-total', {
          message: 'expect(locator).toHaveText(expected) failed\n\nExpected: "$24.00"\nReceived: "$6.00"',
          step: stepAt('Expect "toHaveText"', 9),
          sequence: ['j-coupon', 'j-total'],
        }),
        {
          operator: 'arithmetic',
          description: '* becomes /',
          trials: [
            { journey: 'j-total', control: false, status: 'failed', executed: true, ms: 1200 },
            { journey: 'j-total', control: true, status: 'passed', executed: true, ms: 800 },
          ],
        },
      ],
      [
        '9c41d7aa',
        'subtotal >= 5000',
        'subtotal > 5000',
        {
          ...survived,
          why: 'never-differed',
          passed: [{ journey: 'j-total', step: stepAt('Navigate to "/cart"', 7) }],
        },
        { operator: 'relational', description: '>= becomes >' },
      ],
      [
        '9c02e5f1',
        "logger.info('pricing a cart', { subtotal, code });",
        ';',
        { kind: 'suppressed', rule: 'logging', reason: 'No journey should depend on a log line.' },
        removal,
      ],
      ['0c6d21ab', 'findCoupon(code)', 'undefined', killedBy('j-coupon')],
      ['52aa08d3', '!coupon', 'coupon', killedBy('j-coupon')],
      [
        'e6f3b219',
        'throw new Error(`The coupon ${code} has expired`);',
        ';',
        { kind: 'unreached', fileLoaded: true },
        removal,
      ],
      ['70d9c4be', 'subtotal - coupon.cents', 'subtotal + coupon.cents', killedBy('j-coupon')],
    ]),
    fileOf('web/checkout.ts', checkout, [
      [
        'c83f61e0',
        "badge.textContent = '0';",
        ';',
        {
          ...survived,
          passed: [
            { journey: 'j-pay', step: pay },
            { journey: 'j-coupon', step: pay },
          ],
        },
        removal,
      ],
      ['3d5a97f4', 'order.pending', '!order.pending', killedBy('j-pay', { how: 'hang' })],
      [
        'a4c8e012',
        'order.gift',
        '!order.gift',
        { kind: 'inconclusive', cause: 'flaky', detail: 'it failed 1 of 3 controls.' },
      ],
      ['f19b2c67', 'location.assign(`/orders/${order.id}`);', ';', { kind: 'not-run', cause: 'budget' }, removal],
    ]),
  ],
  {
    journeys: [
      journey('j-total', 'cart > shows the total'),
      journey('j-coupon', 'cart > takes a coupon', { ms: 1320 }),
      journey('j-pay', 'checkout > pays by card', { file: 'e2e/checkout.spec.ts', ms: 2100 }),
      journey('j-gift', 'checkout > wraps a gift', { standing: 'flaky' }),
      journey('j-refund', 'orders > refunds', {
        standing: 'known-failure',
        failure: { how: 'assertion', message: 'Expected 200, got 501' },
      }),
      journey('j-print', 'orders > prints', {
        standing: 'infrastructure',
        failure: { how: 'crash', message: 'The browser has gone' },
      }),
    ],
    skipped: [{ path: 'README.md', kind: 'not-source', reason: 'not JavaScript or TypeScript' }],
    warnings: ['Both playwright and vitest were found. waylay chose playwright; --runner chooses another.'],
  },
);
