// What the review page and its server say to each other.
import { z } from 'zod';
import { type Mark, maxReasonLength, words } from '../../marks/mark.js';

/** It names only what the reviewer has changed, so the rest stays as the mark's file has it. */
export const markChangeSchema = z.object({
  id: z.string(),
  word: z.enum([...words, 'withdraw']).optional(),
  reason: z.string().max(maxReasonLength).optional(),
  /** The reason that the reviewer saw. The server overwrites no other. */
  seenReason: z.string().default(''),
  /** The word is for every survivor of the mutant's hole. */
  wholeHole: z.boolean().optional(),
});

export type MarkChange = z.infer<typeof markChangeSchema>;

/** The answer to every request about marks: what the files say now. */
export interface MarksAnswer {
  /** By the id of the card's mutant. */
  readonly marks: Readonly<Record<string, Pick<Mark, 'word' | 'reason'>>>;
  readonly canUndo: boolean;
  /** What was done. */
  readonly message?: string;
  /** Why nothing was done. */
  readonly refusal?: string;
  /** The mutant whose card an undo was about. */
  readonly undone?: string;
}

export const writeRulesSchema = z.object({ seenVersion: z.string() });

/** What the marks teach now. */
export interface RulesAnswer extends Pick<MarksAnswer, 'message' | 'refusal'> {
  readonly summary: string;
  readonly html: string;
  /** Differs whenever `html` does. */
  readonly version: string;
}
