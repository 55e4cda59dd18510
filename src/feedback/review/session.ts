// Changes the marks of a report's mutants. It remembers no mark: each step reads the files again.
import { isDeepStrictEqual } from 'node:util';
import { WaylayError } from '../../base/errors.js';
import { oneLine } from '../../base/text.js';
import { type Mark, markOf } from '../../marks/mark.js';
import { replaceMark } from '../../marks/marks.js';
import { type Mutant, placeOf } from '../../model/mutant.js';
import type { Report } from '../../model/report.js';
import type { Project } from '../../project/project.js';
import { holesToShow } from '../../report/holes.js';
import { type Describe, describer } from '../subjects.js';
import type { MarkChange, MarksAnswer } from './protocol.js';
import { marksIn } from './report-marks.js';
import { UndoHistory } from './undo-history.js';

export class ReviewSession {
  #report: Report;
  #describe: Describe;
  readonly #history = new UndoHistory();

  constructor(
    private readonly project: Project,
    report: Report,
  ) {
    this.#report = report;
    this.#describe = describer(project);
  }

  /** Goes on with a newer run. What was done before can still be undone. */
  switchTo(report: Report): void {
    this.#report = report;
    this.#describe = describer(this.project);
  }

  current(): MarksAnswer {
    const marks = [...marksIn(this.project, this.#report)].map(([id, { word, reason }]) => [id, { word, reason }]);
    return { marks: Object.fromEntries(marks), canUndo: this.#history.last !== undefined };
  }

  async change(change: MarkChange): Promise<MarksAnswer> {
    const batch = Symbol();
    const answer = await this.#changeOne(change, batch);
    const hole =
      change.wholeHole && holesToShow(this.#report).find((one) => one.some(({ mutant }) => mutant.id === change.id));
    if (!hole || answer.refusal) return answer;
    for (const { mutant } of hole.filter(({ mutant }) => mutant.id !== change.id)) {
      // One that has a reason of its own keeps it.
      const reason = this.#markOn(mutant, this.#report)?.reason ?? answer.marks[change.id]?.reason;
      await this.#changeOne({ id: mutant.id, word: change.word, reason, seenReason: '' }, batch);
    }
    return { ...this.current(), message: `All ${hole.length} survivors of the hole are ${change.word}.` };
  }

  async undo(): Promise<MarksAnswer> {
    const batch = this.#history.last?.batch;
    const answer = await this.#undoOne();
    return batch && !answer.refusal && this.#history.last?.batch === batch ? this.undo() : answer;
  }

  async #changeOne({ id, word, reason, seenReason }: MarkChange, batch: symbol): Promise<MarksAnswer> {
    const report = this.#report;
    const file = report.files.find(({ mutants }) => mutants.some((mutant) => mutant.id === id));
    const mutant = file?.mutants.find((one) => one.id === id);
    if (!file || !mutant) throw new WaylayError('The last run has no such mutant.', 'Load the page again.');
    // This takes a while, so it comes before the mark is read: a change made meanwhile must be seen.
    const described = word && word !== 'withdraw' ? await this.#describe(mutant, file.source) : undefined;
    const before = this.#markOn(mutant, report);
    const place = placeOf(mutant);

    const losesReason = word === 'withdraw' || (reason !== undefined && reason.trim() !== before?.reason);
    if (losesReason && before?.reason && before.reason !== seenReason) {
      const other = `${place} has been given a reason elsewhere: “${oneLine(before.reason, 300)}”`;
      return { ...this.current(), refusal: `${other} Nothing was changed.` };
    }
    const [subject, newWord] = [described?.subject ?? before, word ?? before?.word];
    if (!newWord) return { ...this.current(), refusal: `${place} has no mark now. Mark it to save your reason.` };
    const written =
      subject && newWord !== 'withdraw'
        ? markOf(subject, { word: newWord, reason: reason ?? before?.reason })
        : undefined;
    if (written?.word !== before?.word || written?.reason !== before?.reason) {
      await replaceMark(this.project, before, written);
      this.#history.add({ mutant, report, before, written, after: this.#markOn(mutant, report), batch });
    }
    return { ...this.current(), message: describeMark(place, this.#markOn(mutant, report)) };
  }

  async #undoOne(): Promise<MarksAnswer> {
    const step = this.#history.last;
    if (!step) return { ...this.current(), message: 'There is nothing to undo.' };
    const { mutant, report, before, written, after } = step;
    const now = this.#markOn(mutant, report);
    if (!isDeepStrictEqual(now, after)) {
      this.#history.forget(step);
      const refusal = `The mark on ${placeOf(mutant)} has been changed elsewhere since, so it was left as it is.`;
      return { ...this.current(), refusal };
    }
    const cardBefore = this.#cardWith(now);
    await replaceMark(this.project, written, before);
    this.#history.pop();
    // After a newer run, the line's card may have another id and place.
    const card = this.#cardWith(before) ?? cardBefore;
    const message = `Undone: ${describeMark(placeOf(card ?? mutant), before)}`;
    return { ...this.current(), message, undone: card?.id };
  }

  #markOn(mutant: Mutant, { files }: Report): Mark | undefined {
    return marksIn(this.project, { files }).get(mutant.id);
  }

  #cardWith(mark: Mark | undefined): Mutant | undefined {
    const marks = marksIn(this.project, this.#report);
    const mutants = this.#report.files.flatMap((file) => file.mutants);
    return mark && mutants.find(({ id }) => marks.get(id)?.mutant.id === mark.mutant.id);
  }
}

function describeMark(place: string, mark: Mark | undefined): string {
  if (!mark) return `${place} is not marked.`;
  return `${place} is ${mark.word}${mark.reason ? ', with its reason saved' : ''}.`;
}
