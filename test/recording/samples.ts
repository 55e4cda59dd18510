// Recordings that are written by hand.
import type { RecordedStep, Recording } from '../../src/recording/recording.js';

/** Each step is on the line of its number, from 1. */
export function recording(...steps: Partial<RecordedStep>[]): Recording {
  const empty = { visits: [], pages: [], exchanges: [], outputs: [], rows: [] };
  return {
    journey: 'j',
    passed: true,
    hasRows: true,
    steps: steps.map((step, index) => ({ ...empty, place: { file: 'a.spec.ts', line: index + 1 }, ...step })),
  };
}

export function showing(tree: string, more = {}): Partial<RecordedStep> {
  const address = 'http://localhost:3000/';
  return { pages: [{ page: '1', address, title: '', tree, testIds: [], links: [], forms: [], ...more }] };
}

export function answering(request: string, body: unknown, status = 200): Partial<RecordedStep> {
  const [method = '', address = ''] = request.split(' ');
  const response = {
    status,
    statusText: '',
    headers: [],
    body: typeof body === 'string' ? body : JSON.stringify(body),
  };
  return { exchanges: [{ method, address, response }] };
}
