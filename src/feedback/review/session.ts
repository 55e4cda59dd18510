// One sitting of a reviewer: the marks that they make on a report, and the way back through them.
import { z } from 'zod';
import { WaylayError } from '../../errors.js';
import type { Project } from '../../project/project.js';
import { readReport } from '../../report/read.js';
import type { Report } from '../../report/report.js';
import { Census } from '../learning/census.js';
import { type Lesson, learn, writeLesson } from '../learning/lesson.js';
import { type Mark, markOf, maxReasonLength, words } from '../mark.js';
import { readMarks, replaceMark } from '../marks.js';
import { type Describe, describer } from '../subjects.js';

/** Without a word, the mark is withdrawn. */
export const markingSchema = z.object({
  id: z.string(),
  word: z.enum(words).optional(),
  reason: z.string().max(maxReasonLength).optional(),
});

export type Marking = z.infer<typeof markingSchema>;

export interface Standing {
  /** By mutant id. */
  readonly marks: Readonly<Record<string, Pick<Mark, 'word' | 'reason'>>>;
  readonly canUndo: boolean;
  /** The mutant whose mark was just undone. */
  readonly undone?: string;
}

export class Session {
  #report: Report;
  #census: Census;
  readonly #describe: Describe;
  readonly #history: { id: string; earlier?: Mark; later?: Mark }[] = [];

  constructor(private readonly project: Project) {
    this.#report = readReport(project);
    this.#census = new Census(project);
    this.#describe = describer(project);
  }

  /** Loading the page again picks up a newer run, and newer code. */
  reload(): Report {
    this.#report = readReport(this.project);
    this.#census = new Census(this.project);
    return this.#report;
  }

  standing(): Standing {
    const marks = readMarks(this.project).map(({ mutant, word, reason }) => [mutant.id, { word, reason }]);
    return { marks: Object.fromEntries(marks), canUndo: this.#history.length > 0 };
  }

  async mark({ id, word, reason }: Marking): Promise<Standing> {
    const file = this.#report.files.find(({ mutants }) => mutants.some((mutant) => mutant.id === id));
    const mutant = file?.mutants.find((one) => one.id === id);
    if (!file || !mutant) throw new WaylayError('The last run has no such mutant.', 'Load the page again.');
    const { subject, mark: earlier } = await this.#describe(mutant, file.source);
    const later = word && markOf(subject, { word, reason });
    await replaceMark(this.project, earlier, later);
    if (earlier || later) this.#history.push({ id, earlier, later });
    return this.standing();
  }

  async undo(): Promise<Standing> {
    // A file that has been damaged since must stop the undoing too.
    readMarks(this.project);
    const last = this.#history.at(-1);
    if (last) await replaceMark(this.project, last.later, last.earlier);
    this.#history.pop();
    return { ...this.standing(), undone: last?.id };
  }

  preview(): Promise<Lesson> {
    return learn(this.project, this.#census);
  }

  async learn(): Promise<Lesson> {
    this.#census = new Census(this.project);
    await writeLesson(this.project, await this.preview());
    return this.preview();
  }
}
