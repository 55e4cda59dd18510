// Pull requests against the app in fixtures/pull-requests, and the evidence that waylay gives of them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import glob from 'fast-glob';
import type { Evidence } from '../../src/evidence/evidence.js';
import { type Files, fixtureFolder, makeProject, readOutput, waylay } from '../support/index.js';

export function filesOf(...names: string[]): Record<string, string> {
  const entries = names.flatMap((name) => {
    const cwd = join(fixtureFolder('pull-requests'), name);
    return glob.sync('**', { cwd, dot: true }).map((path) => [path, readFileSync(join(cwd, path), 'utf8')]);
  });
  return Object.fromEntries(entries);
}

export function pullRequest(change: Files, onMain: Files = {}): string {
  return makeProject(change, { ...filesOf('main'), ...onMain });
}

export async function evidenceOf(project: string, flags: string[] = [], env: NodeJS.ProcessEnv = {}) {
  const finished = await waylay(project, ['evidence', '--base', 'main', ...flags], { env });
  if (finished.status === 2 || finished.status === 70) throw new Error(finished.output);
  const evidence: Evidence = JSON.parse(readOutput(project, 'evidence.json'));
  const markdown = readOutput(project, 'evidence.md');
  return {
    ...finished,
    evidence,
    markdown,
    findings: Object.fromEntries(evidence.journeys.map(({ titlePath, finding }) => [titlePath.join(' › '), finding])),
    section: (title: string) => markdown.split(`### ${title}\n`)[1]?.split('\n### ')[0] ?? '',
  };
}
