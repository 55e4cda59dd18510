// A mark: a reviewer's word that a mutant is productive or unproductive.
import { z } from 'zod';
import type { Format } from '../project/store.js';
import { traitSchema } from './trait.js';

export const words = ['productive', 'unproductive'] as const;
export type Word = (typeof words)[number];

export const maxReasonLength = 1000;

/** It has no line number, so that a mark's file stays the same when its line moves up or down. */
export const subjectSchema = z.object({
  mutant: z.object({
    id: z.string().regex(/^[a-z0-9][a-z0-9-]{5,63}$/),
    file: z.string().min(1),
    operator: z.string(),
    description: z.string(),
    original: z.string(),
    replacement: z.string(),
  }),
  /** The mutant's line. */
  code: z.string(),
  /** The widest scope in which no other line had this code. The mark follows the line anywhere within that scope. */
  uniqueIn: z.enum(['app', 'file', 'nowhere']),
  /** A hash of the lines before and after. It identifies a line that is not unique once its file or function is renamed. */
  neighbours: z.string(),
  /** Stored so that rules can still be learned from the mark once its line is gone. */
  traits: z.array(traitSchema),
});

const markSchema = z.object({
  word: z.enum(words),
  reason: z.string().optional(),
  /** Present if the mark was read from a pull request. */
  github: z.object({ by: z.string(), thread: z.int() }).optional(),
  ...subjectSchema.shape,
});

/** What a mark is about. */
export type Subject = z.infer<typeof subjectSchema>;
export type Mark = z.infer<typeof markSchema>;

export const markFormat: Format<Mark> = {
  version: 1,
  schema: markSchema,
  remedy: 'Correct the file, restore it from git, or delete it to withdraw the mark.',
};

export function markOf({ mutant, code, uniqueIn, neighbours, traits }: Subject, said: Omit<Mark, keyof Subject>): Mark {
  return {
    word: said.word,
    reason: said.reason?.trim() || undefined,
    github: said.github,
    mutant,
    code,
    uniqueIn,
    neighbours,
    traits,
  };
}
