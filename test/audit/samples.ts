// Audits of any size, made up for the views.
import type { Audit, AuditedJourney } from '../../src/audit/audit.js';
import type { Report } from '../../src/model/report.js';
import { mutantAt, shop } from '../report/samples.js';

export function journey(facts: Partial<AuditedJourney>): AuditedJourney {
  const { titlePath = ['a journey'] } = facts;
  const place = { id: titlePath.join('-'), runner: 'playwright', file: 'e2e/a.spec.ts', line: 1, titlePath, tags: [] };
  const found = { kills: 0, onlyKills: [], addsNone: false, assertions: 1, findings: [], unchecked: [], row: '' };
  return { ...place, ...found, title: titlePath.join(' › '), standing: 'sound', ms: 100, ...facts };
}

/** Each file of journeys is mostly about one file of the app, and all of them pass through the first. */
export function largeAudit(rows: number, columns: number): { audit: Audit; report: Report } {
  const [perFile, perModule] = [20, Math.ceil((columns / rows) * 20)];
  const signAt = (row: number, column: number) => {
    const reaches = column < perModule || Math.floor(column / perModule) === Math.floor(row / perFile);
    return reaches ? 'pppKpfpppp'[(row * 7 + column * column * 3 + row * column) % 10] : '.';
  };
  const journeys = Array.from({ length: rows }, (_, index) => {
    const row = Array.from({ length: columns }, (_, column) => signAt(index, column)).join('');
    const file = `e2e/area-${Math.floor(index / perFile)}.spec.ts`;
    const findings = index % 37 === 0 ? [{ kind: 'passes-blank', file, line: 1 } as const] : [];
    return journey({ titlePath: [`journey ${index}`], file, row, findings, kills: row.split('K').length - 1 });
  });
  const matrix = Array.from({ length: columns }, (_, index) => {
    const place = { id: `m${index}`, file: `src/part-${Math.floor(index / perModule)}.ts`, line: index + 1 };
    return { ...place, operator: 'number', description: '1 becomes 2', killedBy: [], scored: true };
  });
  const outcome = { kind: 'done', score: null } as const;
  const rest = { suiteMutants: [], smallestSet: { journeys: [], ms: 0 }, unguarded: [], frozen: [] };
  return {
    audit: { version: 1, outcome, journeys, matrix, ...rest },
    report: { version: 1, outcome, runners: ['playwright'], files: [], skipped: [], journeys, warnings: [], ms: 1 },
  };
}

const spec = "test('shows the total', async () => {\n  await expect(total).toHaveText('$24');\n});\n";

/** The audit of the shop, with something in every section of its page. */
export function shopAudit() {
  const mutants = shop.files.flatMap((file) => file.mutants);
  const columns = ['1b7e40c2', '9c41d7aa', 'c83f61e0'].flatMap((id) => mutants.filter((mutant) => mutant.id === id));
  const matrix = [
    ...columns.map(({ id, file, location, operator, description, verdict }) => {
      const killedBy = verdict.kind === 'killed' ? [verdict.journey] : [];
      return { id, file, line: location.start.line, operator, description, killedBy, scored: true };
    }),
    {
      id: 'unscored',
      file: 'web/gift.ts',
      line: 3,
      operator: 'number',
      description: '1 becomes 2',
      killedBy: ['j-pay'],
      scored: false,
    },
  ];
  const rows = ['Kp..', 'fpp.', '..pK', '?.p.'];
  const journeys = shop.journeys.map((one, index) => {
    const row = rows[index] ?? '....';
    const findings = one.id === 'j-gift' ? [{ kind: 'no-kills', file: one.file, line: 4 } as const] : [];
    return journey({ ...one, row, findings, kills: row.split('K').length - 1 });
  });
  const weakened = (id: string, verdict: 'unnoticed' | 'inconclusive') => ({
    ...mutantAt(spec, [40, 78], { id, file: 'e2e/cart.spec.ts', operator: 'delete-assertion', replacement: ';' }),
    line: 2,
    journeys: ['j-total'],
    verdict,
    meaning: 'Nothing depends on this check.',
  });
  const audit: Audit = {
    version: 1,
    outcome: shop.outcome,
    journeys,
    matrix,
    suiteMutants: [weakened('weakened', 'unnoticed'), weakened('unsure', 'inconclusive')],
    smallestSet: { journeys: ['j-total', 'j-pay'], ms: 2940 },
    unguarded: [{ file: 'web/checkout.ts', line: 1, function: 'placeOrder', mutants: 2, reached: true }],
    frozen: [{ file: 'e2e/cart.spec.ts', titlePath: ['cart'], journeys: ['j-coupon', 'j-total'] }],
  };
  return { audit, report: shop, sources: new Map([['e2e/cart.spec.ts', { source: spec }]]) };
}
