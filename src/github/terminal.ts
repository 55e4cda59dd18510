// What the `github` commands print.

import { capped, count, oneLine, printable } from '../base/text.js';
import type { Mark } from '../marks/mark.js';
import type { Publication } from './publish.js';
import type { SyncResult } from './sync.js';

export const readOnlyNote =
  "The token is read-only, as it is for a pull request from a fork, so waylay could not post. `run` has put the survivors in the job's annotations and summary. If this is no fork, give the job `pull-requests: write`.";

export function renderPublication(pull: number, { comments, replies, summary, notes }: Publication): string {
  const posted = `${count(comments, 'new comment')}, news on ${count(replies, 'thread')}, summary ${summary}`;
  return [`Pull request #${pull}: ${posted}.`, ...notes].join('\n');
}

export function renderSync(pull: number, { written, withdrawn, kept, withoutAccess }: SyncResult): string {
  const name = ({ mutant }: Mark) => `  ${mutant.id} in ${printable(mutant.file)}`;
  return [
    `Pull request #${pull}: ${count(written.length, 'mark')} written, ${withdrawn.length} withdrawn.`,
    ...written.map((mark) => `${name(mark)} is ${mark.word}, says ${oneLine(mark.github?.by ?? '')}.`),
    ...withdrawn.map((mark) => `${name(mark)} is no longer marked.`),
    ...kept.map(
      (mark) => `${name(mark)} stays productive, as it was marked elsewhere. \`npx waylay mark\` changes that.`,
    ),
    ...(withoutAccess.size > 0
      ? [`Not counted, for lack of write access: ${capped([...withoutAccess], 10, oneLine).join(', ')}.`]
      : []),
  ].join('\n');
}
