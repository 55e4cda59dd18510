// The hidden first line by which waylay knows its own comments again.
import { z } from 'zod';
import { subjectSchema } from '../feedback/mark.js';

/** The project's folder in the repository: several projects can publish on one pull request. */
const project = z.string();

const labelSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('summary'), project }),
  /** With its subject, a thread can become a mark even after its line has gone. */
  z.object({ kind: z.literal('survivor'), project, subject: subjectSchema }),
  z.object({ kind: z.literal('status'), project, verdict: z.enum(['killed', 'survived']) }),
]);

export type Label = z.infer<typeof labelSchema>;

/** Base 64 keeps a user's code from ending the HTML comment. */
export function labelled(label: Label, text: string): string {
  const { kind, ...rest } = label;
  const name = label.kind === 'survivor' ? `${kind} ${label.subject.mutant.id}` : kind;
  return `<!-- waylay ${name} ${Buffer.from(JSON.stringify(rest)).toString('base64')} -->\n${text}`;
}

export function labelOf(body: string | undefined): Label | undefined {
  const [, kind, data] = body?.match(/^<!-- waylay (\w+) (?:[\w-]+ )?([\w+/=]+) -->/) ?? [];
  if (!data) return undefined;
  try {
    return labelSchema.parse({ ...JSON.parse(Buffer.from(data, 'base64').toString()), kind });
  } catch {
    return undefined;
  }
}
