// An assertion that has been proved to kill a survivor, as lines to add to a journey.

export interface AddedLines {
  /** Where they go in the file's text. It is the start of a line. */
  readonly offset: number;
  /** Whole lines, each with its indentation and line end. */
  readonly text: string;
}

export interface Suggestion {
  /** The id of the journey that fails with the mutant, once the lines are in. */
  readonly journey: string;
  readonly file: string;
  /** The SHA-256 of the file that they were proved in, in base64url. */
  readonly fileHash: string;
  /** The assertion's line, if nothing else is added to the file. */
  readonly line: number;
  readonly added: readonly AddedLines[];
  /** The added lines and their neighbours, each after a `+` or a space. */
  readonly diff: readonly string[];
}

/** Said wherever a suggestion is shown. */
export const suggestionWarning =
  'Such an assertion records what the app does today, right or wrong. A person must check that it is right.';
