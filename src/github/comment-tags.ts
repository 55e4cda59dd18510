// The hidden first line by which waylay knows its own comments again.
import { z } from 'zod';
import { subjectSchema } from '../marks/mark.js';

/** The project's folder in the repository: several projects can publish on one pull request. */
const project = z.string();

const tagSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('summary'), project }),
  /** With its subject, a thread can become a mark even after its line has gone. */
  z.object({ kind: z.literal('survivor'), project, subject: subjectSchema }),
  z.object({ kind: z.literal('status'), project, verdict: z.enum(['killed', 'survived']) }),
]);

export type CommentTag = z.infer<typeof tagSchema>;

/** Base 64 keeps a user's code from ending the HTML comment. */
export function tagged(tag: CommentTag, text: string): string {
  const { kind, ...rest } = tag;
  const name = tag.kind === 'survivor' ? `${kind} ${tag.subject.mutant.id}` : kind;
  return `<!-- waylay ${name} ${Buffer.from(JSON.stringify(rest)).toString('base64')} -->\n${text}`;
}

export function tagOf(body: string | undefined): CommentTag | undefined {
  const [, kind, data] = body?.match(/^<!-- waylay (\w+) (?:[\w-]+ )?([\w+/=]+) -->/) ?? [];
  if (!data) return undefined;
  try {
    return tagSchema.parse({ ...JSON.parse(Buffer.from(data, 'base64').toString()), kind });
  } catch {
    return undefined;
  }
}
