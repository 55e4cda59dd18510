// Something that a journey could have seen, and that was not the same in two versions of the app.
import type { Step } from './journey.js';

/** Stands in a value for each part that differs between two runs of the same version. */
export const varies = '[varies]';

export interface Difference {
  /** The journey's id. */
  readonly journey: string;
  /** The last action before it showed, and the first line of the journey itself after which it shows. */
  readonly step: Step;
  /** Every such line, in the order in which they ran. Empty if only a hook or a fixture could see it. */
  readonly lines: readonly number[];
  /** It showed between two actions of that step, and was gone by its end. */
  readonly overwritten?: true;
  readonly where: 'page' | 'address' | 'response' | 'output' | 'rows';
  /** The page's number, the request, the command or the table. */
  readonly subject: string;
  /** The way to the value within that: the roles and names of a page's tree, the fields of a body, and so on. */
  readonly path: readonly string[];
  /** The value without the mutant or the change. Absent if it is not there at all. One of JSON is written as JSON. */
  readonly without?: string;
  readonly with?: string;
  /** That of the smallest element of the page which has a test id and holds the text. */
  readonly testId?: string;
  /** For a survivor: the SHA-256 of the step's file as the run saw it, in base64url. */
  readonly fileHash?: string;
}

/** The same for one change of one value, whichever journeys saw it and at whichever steps. */
export function changeKey(one: Difference): string {
  return JSON.stringify([one.where, one.subject, one.path, one.without, one.with]);
}

/** What the recordings say of a survivor. */
export interface SurvivorEffect {
  /** The most telling thing that a journey could have seen, and the others. */
  readonly difference?: Difference;
  readonly otherDifferences?: readonly Difference[];
  /** The journeys were recorded with the mutant and without it, and could have seen no difference. */
  readonly nothingVisible?: true;
  /** If its value never differed: the values that the line did see, and the one at which it would have. */
  readonly operands?: readonly { readonly code: string; readonly values: readonly string[]; readonly never?: string }[];
}
