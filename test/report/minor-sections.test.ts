import { expect, test } from 'vitest';
import { journeySections } from '../../src/report/minor-sections.js';
import { shop } from './samples.js';

test('a journey that fails only once instrumented is given its likely cause and a remedy', () => {
  const journeys = [{ ...shop.journeys[0], standing: 'broken-by-waylay' }];
  const [{ title, groups }] = journeySections({ ...shop, journeys });
  expect(title).toBe('Journeys: fails only once instrumented');
  expect(groups[0].reason).toMatch(/code that waylay adds.*size.*on the plain source.*leave it out with "args"/);
  expect(groups[0].reason).not.toMatch(/fault|set aside/);
});
