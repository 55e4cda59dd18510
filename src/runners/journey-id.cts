// A journey's id: from its file, title path and project, with equal titles told apart by their order.
import { createHash } from 'node:crypto';
import type { Journey } from '../model/journey.js';

/** Gives ids to the journeys of a suite. It must see those of one file in their order in the file. */
export function journeyIds(nthSuite = 0): (journey: Pick<Journey, 'file' | 'titlePath' | 'project'>) => string {
  const seen = new Map<string, number>();
  return ({ file, titlePath, project = '' }) => {
    // Two suites of one runner may run the same file, each in its own way.
    const name = JSON.stringify([file, titlePath, project]) + (nthSuite > 0 ? `${nthSuite} ` : '');
    const earlier = seen.get(name) ?? 0;
    seen.set(name, earlier + 1);
    return createHash('sha256').update(`${name}${earlier}`).digest('hex').slice(0, 12);
  };
}
