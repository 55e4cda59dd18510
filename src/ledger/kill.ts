// One entry of the ledger: a journey killed a mutant.
import { createHash } from 'node:crypto';
import { z } from 'zod';
import { groupBy } from '../base/collections.js';
import type { Journey } from '../model/journey.js';
import type { Mutant } from '../model/mutant.js';
import type { Killed } from '../model/verdict.js';
import type { Format } from '../project/store.js';

const id = z.string().min(1);

const killSchema = z.object({
  journey: z.object({
    id,
    runner: z.string(),
    file: z.string(),
    project: z.string().optional(),
    titlePath: z.array(z.string()),
  }),
  mutant: z.object({ id, file: z.string(), operator: z.string(), original: z.string(), replacement: z.string() }),
  how: z.enum(['assertion', 'crash', 'hang']),
  /** The ids of the journeys to run, in order on a fresh twin. It ends with the one that fails. */
  sequence: z.array(id).min(1),
  /** Present once somebody has accepted that the journey no longer makes this kill. */
  lossAccepted: z.object({ reason: z.string().optional() }).optional(),
});

export type Kill = z.infer<typeof killSchema>;

export const killFormat: Format<Kill> = { version: 1, schema: killSchema, maxMiB: 16 };

/** Leaves out what would change while the kill stays the same: lines, times and the failure's message. */
export function killOf(journey: Journey, mutant: Mutant, proof: Pick<Killed, 'how' | 'sequence'>): Kill {
  return {
    journey: {
      id: journey.id,
      runner: journey.runner,
      file: journey.file,
      project: journey.project || undefined,
      titlePath: [...journey.titlePath],
    },
    mutant: {
      id: mutant.id,
      file: mutant.file,
      operator: mutant.operator,
      // A checkout with CRLF must write the same entry as one without.
      original: mutant.original.replaceAll('\r\n', '\n'),
      replacement: mutant.replacement.replaceAll('\r\n', '\n'),
    },
    how: proof.how,
    sequence: [...proof.sequence],
  };
}

/** Relative to `.waylay/`. */
export function pathOf({ journey, mutant }: Kill): string {
  return `ledger/${fileNameOf(journey.id)}/${fileNameOf(mutant.id)}.json`;
}

/** An id that some file system would refuse, or confuse with another, is replaced by its hash. */
function fileNameOf(id: string): string {
  return /^[a-z0-9][a-z0-9-]{5,63}$/.test(id) ? id : createHash('sha256').update(id).digest('hex').slice(0, 16);
}

/** By mutant id, the ids of the journeys that have killed it. */
export function killersIn(kills: readonly Kill[]): Record<string, string[]> {
  const byMutant = [...groupBy(kills, ({ mutant }) => mutant.id)];
  return Object.fromEntries(byMutant.map(([id, own]) => [id, own.map(({ journey }) => journey.id)]));
}
