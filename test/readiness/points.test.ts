import { describe, expect, test } from 'vitest';
import {
  asserts,
  failsOnBlank,
  hasSoundScore,
  killInLedger,
  noticesSuiteMutants,
} from '../../src/readiness/audit-points.js';
import { enforcesEvidence, findCiCalls, guardsVerifier } from '../../src/readiness/ci.js';
import { coversGraph, coversTraffic, measuresDrift } from '../../src/readiness/graph-points.js';
import { keepsInfrastructureApart, recordsTheSame, startsAndResets } from '../../src/readiness/run-points.js';
import { built, open, trafficOf } from '../graph/samples.js';
import { scratchFolder, writeFiles } from '../support/index.js';

const journey = { id: 'a', file: 'a.spec.js', line: 3, titlePath: ['pays'] };

describe('CI', () => {
  const evidence = 'npx waylay evidence --trusted origin/main';
  const workflow = (step: string, on = 'pull_request') => ({
    '.github/workflows/ci.yml': `on: ${on}\njobs:\n  e2e:\n    steps:\n      - ${step}\n`,
  });

  test.each([
    [workflow(`run: ${evidence}`), 'passed', 'passed'],
    [
      workflow('run: |\n          npx waylay evidence \\\n            --trusted "${{ github.base_ref || \'main\' }}"'),
      'passed',
      'passed',
    ],
    [
      { ...workflow('run: npm run gate -- --trusted main'), 'package.json': '{"scripts":{"gate":"waylay evidence"}}' },
      'passed',
      'passed',
    ],
    [{ '.gitlab-ci.yml': `gate:\n  script:\n    - ${evidence}` }, 'passed', 'passed'],
    [workflow('run: npx waylay evidence --trusted HEAD'), 'passed', 'failed'],
    [workflow('run: npx waylay run --trusted origin/main'), 'failed', 'passed'],
    [workflow(`run: ${evidence} || true`), 'failed', 'failed'],
    [workflow(`run: ${evidence}\n        continue-on-error: true`), 'failed', 'failed'],
    [workflow(`run: ${evidence}\n        if: false`), 'failed', 'failed'],
    [workflow(`run: ${evidence}`, 'schedule'), 'failed', 'failed'],
    [workflow(`name: ${evidence}\n        run: echo ${evidence}`), 'failed', 'failed'],
    [{}, 'not measured', 'not measured'],
  ])('%j: evidence %s, verifier %s', (files, ...statuses) => {
    const dir = scratchFolder('ci');
    writeFiles(dir, files);
    const calls = findCiCalls({ dir, repository: dir });
    expect([enforcesEvidence(calls).status, guardsVerifier(calls).status]).toEqual(statuses);
  });
});

describe('an audit', () => {
  const audit = (own = {}, rest = {}) => ({
    outcome: { kind: 'done', score: 0.8 },
    journeys: [{ ...journey, standing: 'sound', findings: [], unchecked: [], ...own }],
    suiteMutants: [{ ...journey, verdict: 'noticed' }],
    ...rest,
  });
  const statuses = (found, warnings = []) =>
    [asserts(found), failsOnBlank(found), noticesSuiteMutants(found), hasSoundScore(found, warnings)]
      .map(({ status }) => status[0])
      .join('');

  test('passes, fails or leaves unmeasured each of its points by itself', () => {
    expect(statuses(audit())).toBe('pppp');
    expect(statuses(audit({ findings: [{ ...journey, kind: 'swallowed' }], unchecked: ['passes-blank'] }))).toBe(
      'fnpp',
    );
    expect(statuses(audit({ findings: [{ ...journey, kind: 'passes-blank' }], unchecked: ['no-assertion'] }))).toBe(
      'nfpp',
    );
    expect(statuses(audit({ standing: 'flaky' }, { suiteMutants: [{ ...journey, verdict: 'unnoticed' }] }))).toBe(
      'ppff',
    );
    expect(statuses(audit({}, { sample: { interval: [0.5, 0.9] } }))).toBe('ppnf');
    expect(statuses(audit({}, { outcome: { kind: 'done', score: null }, suiteMutants: [] }))).toBe('ppnf');
    expect(statuses(audit(), ['Suspect sensor: the score fell to zero'])).toBe('pppf');
  });

  test('a kill whose loss was accepted no longer counts', () => {
    expect(killInLedger([journey], [{ journey }]).status).toBe('passed');
    expect(killInLedger([journey], [{ journey, lossAccepted: {} }]).next).toContain('"pays"');
  });
});

test('the graph and the traffic are covered or not by themselves', () => {
  const statuses = (graph) => [coversGraph, coversTraffic, measuresDrift].map((point) => point(graph).status);
  const journeys = { a: [open('/')] };
  expect(statuses(built(journeys))).toEqual(['passed', 'not measured', 'not measured']);
  expect(statuses(built(journeys, trafficOf({ '/': 9, '/b': 1 })))).toEqual(['failed', 'passed', 'passed']);
  expect(statuses(built(journeys, trafficOf({ '/': 8, '/b': 2 })))).toEqual(['failed', 'failed', 'passed']);
});

describe('two runs', () => {
  function attempt(text = 'Paid', run = {}, environment = []) {
    const step = open('/');
    const steps = [
      { ...step, place: { file: 'a.spec.js', line: 4 }, pages: [{ ...step.pages[0], tree: `- text: ${text}` }] },
    ];
    const recordings = new Map([['a', { journey: 'a', passed: true, steps }]]);
    return { runs: [{ journey, status: 'passed', tries: 1, ...run }], recordings, environment };
  }

  test.each([
    ['Paid', 'Paid', /were the same/],
    [
      'Paid at 10:15:01',
      'Paid at 10:15:09',
      /^The clock varies in 1 journey: at a.spec.js:4, the page had "Paid at 10:15:01"/,
    ],
    ['Order 507f1f77bcf86cd799439011', 'Order 607f191e810c19729de860ea', /^Randomness varies/],
    ['Order 1', 'Order 2', /^A value varies/],
  ])('of "%s" and "%s"', (one, other, fact) => {
    expect(recordsTheSame([attempt(one), attempt(other)]).fact).toMatch(fact);
  });

  test('name a third-party host', () => {
    const asking = attempt('Paid', {}, [{ kind: 'host', host: 'fonts.example.com' }]);
    expect(recordsTheSame([asking, asking])).toMatchObject({
      status: 'failed',
      fact: expect.stringContaining('fonts.example.com'),
    });
  });

  test('show a twin that is not put back, and a failure that a retry hides', () => {
    expect(startsAndResets([attempt(), attempt('', { status: 'failed' })], {}).next).toContain('"reset"');
    expect(keepsInfrastructureApart([attempt(), attempt()], []).status).toBe('passed');
    expect(keepsInfrastructureApart([attempt(), attempt('', { tries: 2 })], []).status).toBe('failed');
    expect(
      keepsInfrastructureApart([attempt(), attempt()], [{ runner: 'command', infrastructureStatuses: [] }]).status,
    ).toBe('failed');
  });
});
