import { expect, test } from 'vitest';
import { withHoles } from '../../src/difference/holes.js';
import { ReviewSession } from '../../src/feedback/review/session.js';
import { list } from '../../src/jobs/list.js';
import { readMarks } from '../../src/marks/marks.js';
import { survived } from '../report/samples.js';
import { reviewing } from './reviewing.js';

test('a hole is marked at once and undone at once, and a reason that one of it has is kept', async () => {
  const source =
    'export function pay(a, b) {\n  if (a.total > 5 ||\n      b.total < 3)\n    return;\n  return b.id + 2;\n}\n';
  const project = reviewing({ 'a.js': source });
  const planned = await list({ cwd: project.dir, all: true });
  const files = planned.files.map((file) => ({
    ...file,
    mutants: file.mutants.map((one) => ({ ...one, verdict: survived })),
  }));
  const session = new ReviewSession(await project.open(), { ...planned, files: withHoles(files) });
  const [first, second] = files[0].mutants.filter(({ location }) => location.start.line > 1);
  const marks = () =>
    readMarks(project)
      .map(({ word, reason }) => `${word}: ${reason}`)
      .sort();

  await session.change({ id: second.id, word: 'productive', reason: 'Its own', seenReason: '' });
  await session.change({ id: first.id, word: 'unproductive', reason: 'Dead code', seenReason: '', wholeHole: true });
  expect(marks()).toEqual(['unproductive: Dead code', 'unproductive: Dead code', 'unproductive: Its own']);
  await session.undo();
  expect(marks()).toEqual(['productive: Its own']);
});
