// Progress on a terminal and in a log.
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { showProgress } from '../../src/report/progress-line.js';
import { findMutant } from '../../src/report/read.js';
import { shop } from './samples.js';

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubEnv('CI', '');
  vi.stubEnv('TERM', 'xterm');
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

function watch(isTTY: boolean, columns = 80) {
  let written = '';
  const progress = showProgress({ isTTY, columns, write: (text) => (written += text) });
  const screen = () =>
    written
      .split('\n')
      .map((line) => line.split('\r\u001b[2K').at(-1)?.replace('\u001b[?7l', '').replace('\u001b[?7h', ''));
  return { progress, screen, written: () => written };
}

test('a terminal gets one line that counts down, under the notes', () => {
  const { progress, screen } = watch(true);
  progress.update({ kind: 'phase', message: 'Starting the twin' });
  progress.update({ kind: 'note', message: 'Using \u001b[2Jplaywright' });
  progress.update({ kind: 'verdict', mutant: findMutant(shop, '1b7e') });
  progress.update({ kind: 'judging', done: 1, total: 9, msLeft: 65_000 });
  expect(screen()).toEqual(['Using playwright', '⠋ Trying mutants 1/9 · about 1m 5s left · 1 killed']);
  vi.advanceTimersByTime(60_000);
  expect(screen()[1]).toContain('about 5s left');
  vi.advanceTimersByTime(10_000);
  expect(screen()[1]).toMatch(/1\/9 · 1 killed$/);

  progress.stop();
  progress.update({ kind: 'phase', message: 'Too late' });
  expect(screen()).toEqual(['Using playwright', '']);
  expect(vi.getTimerCount()).toBe(0);
});

test('a mutant that is judged again counts once, and a new batch starts from nothing', () => {
  const { progress, screen } = watch(true);
  const killed = findMutant(shop, '1b7e');
  progress.update({ kind: 'verdict', mutant: { ...killed, verdict: { kind: 'survived' } } });
  progress.update({ kind: 'verdict', mutant: killed });
  progress.update({ kind: 'judging', done: 1, total: 9, msLeft: 0 });
  expect(screen()).toEqual(['⠋ Trying mutants 1/9 · 1 killed']);
  progress.update({ kind: 'judging', done: 0, total: 2, msLeft: 0 });
  expect(screen()).toEqual(['⠋ Trying mutants 0/2']);
});

test('the total of the journeys is shown only while it holds still', () => {
  const { progress, screen } = watch(true);
  const after = (done, total) => {
    progress.update({ kind: 'mapping', done, total });
    return screen()[0].replace('⠋ Mapping journeys', '');
  };
  expect([after(1, 76), after(2, 76), after(77, 90), after(78, 90)]).toEqual([
    ' 1/76',
    ' 2/76',
    ': 77 done',
    ': 78 done',
  ]);
  progress.update({ kind: 'phase', message: 'Starting the twin' });
  expect(after(1, 35)).toBe(' 1/35');
});

test('the live line fits a narrow terminal', () => {
  const { progress, screen } = watch(true, 12);
  progress.update({ kind: 'mapping', done: 1, total: 9 });
  expect(screen()).toEqual(['⠋ Mapping …']);
});

test.each([
  ['a pipe', false, ''],
  ['a terminal in CI', true, 'true'],
])('%s gets a plain line for each stage, and one now and then', (_, isTTY, ci) => {
  vi.stubEnv('CI', ci);
  const { progress, written } = watch(isTTY);
  progress.update({ kind: 'phase', message: 'Starting the twin' });
  for (let done = 0; done <= 500; done++) progress.update({ kind: 'judging', done, total: 900, msLeft: Number.NaN });
  vi.advanceTimersByTime(15_000);
  progress.stop();
  expect(written()).toBe('Starting the twin\nTrying mutants 0/900\nTrying mutants 500/900\n');
});
