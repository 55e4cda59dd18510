// Reads what reviewers have said of one mutant, from their reactions and replies.

import { clip } from '../base/text.js';
import { maxReasonLength, type Word } from '../marks/mark.js';
import { blocksOf } from '../report/markdown.js';
import type { Author } from './permissions.js';
import type { Comment, Reaction } from './pull-request.js';

export interface Vote {
  readonly user: Author;
  readonly word: Word | 'withdraw';
  readonly reason?: string;
}

const thumbs: Readonly<Record<string, Word>> = { '+1': 'productive', '-1': 'unproductive' };
const command = /^ {0,3}\/waylay[ \t]+(productive|unproductive|withdraw)(?![\w-])[ \t:,-]*(.*)/im;

/** Oldest first. */
export function votesOf(reactions: readonly Reaction[], replies: readonly Comment[]): Vote[] {
  return [
    ...reactions.map(({ user, content, created_at }) => ({ user, created_at, word: thumbs[content] })),
    ...replies.map(({ user, body = '', created_at }) => ({ user, created_at, ...commandIn(body) })),
  ]
    .sort((a, b) => Date.parse(a.created_at) - Date.parse(b.created_at))
    .flatMap(({ word, ...rest }) => (word ? [{ word, ...rest }] : []));
}

/** Each person's last word counts. Where people disagree, the mutant stays: someone valued it. */
export function decidingVote(votes: readonly Vote[]): (Vote & { readonly word: Word }) | undefined {
  const last = new Map<string | undefined, Vote>();
  for (const vote of votes) {
    const earlier = last.get(vote.user?.login);
    // A thumb after a reply that says the same must not cost the reply's reason.
    if (earlier?.word !== vote.word || vote.reason) last.set(vote.user?.login, vote);
  }
  const word = [...last.values()].some((vote) => vote.word === 'productive') ? 'productive' : 'unproductive';
  const agreeing = [...last.values()].filter((vote) => vote.word === word);
  const chosen = agreeing.find(({ reason }) => reason) ?? agreeing[0];
  return chosen && { ...chosen, word };
}

/** A command that is only quoted, or shown as code, is none. */
function commandIn(body: string): Partial<Pick<Vote, 'word' | 'reason'>> {
  const withoutCode = blocksOf(body).map((block) => block.replace(/^ {0,3}(```|~~~)[\s\S]*/m, ''));
  const [, word, reason = ''] = withoutCode.join('\n').match(command) ?? [];
  return {
    word: word?.toLowerCase() as Vote['word'] | undefined,
    reason: clip(reason.trim(), maxReasonLength) || undefined,
  };
}
