// Audits of any size, made up for the views.
import type { Audit, AuditedJourney } from '../../src/audit/audit.js';
import type { Report } from '../../src/report/report.js';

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
