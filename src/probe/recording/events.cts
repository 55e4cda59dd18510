// What the twin's processes report for a recording, and the file through which the slot asks for one.

/**
 * A `passive` recording never waits for the app within a journey, so it can be made in a trial. A `patient` one lets
 * the pages come to rest before each action. It sees more, and may change how the journey ends.
 */
export type RecordMode = 'passive' | 'patient';

/** The file holds a 32-bit integer for each of these. */
export const recordingCells = {
  /** An index into `recordModes`. */
  mode: 0,
  /** 1 if a journey must stop at each checkpoint, for the slot to read its databases. */
  readsRows: 1,
  /** How many checkpoints the slot has dealt with. */
  checkpoints: 2,
} as const;

export const recordModes = [undefined, 'passive', 'patient'] as const;

/** Of one body, one page's tree or one stream of output. The rest is cut off. */
export const maxTextLength = 128 * 1024;

/** What a page or a frame showed. */
export interface PageState {
  /** `1` is the first page that the journey used, and `1.2` is that page's second frame. */
  readonly page: string;
  readonly address: string;
  readonly title: string;
  /** The accessibility tree, as Playwright's YAML. Before Playwright 1.49 it has only the lines of text. */
  readonly tree: string;
  /** The colours of the page as a whole, by CSS property. Absent while they are being animated. */
  readonly colours?: Readonly<Record<string, string>>;
  /** What a user meets and the tree leaves out: a tooltip beside a name, and the mark of the current item. */
  readonly hints?: readonly { readonly text: string; readonly attribute: string; readonly value: string }[];
  readonly testIds: readonly { readonly testId: string; readonly text: string }[];
  readonly links: readonly { readonly address: string; readonly text: string }[];
  readonly forms: readonly { readonly address: string; readonly method: string }[];
  /** It was waiting for a response, so another run may catch it in another state. */
  readonly busy?: true;
  /** A short animation was running, such as that of an element on its way out. */
  readonly animating?: true;
  /** It was watched until it had stopped changing, which only a patient recording does. */
  readonly atRest?: true;
  /** It was seen within the step and not at its end: after this many actions, of which this was the last. */
  readonly within?: { readonly actions: number; readonly action?: string };
}

export interface CommandOutput {
  readonly command: string;
  readonly stdout: string;
  readonly stderr: string;
  /** The exit status, or the name of the signal that ended it. */
  readonly exit: number | string;
}

/** What the process that runs a journey knows of it. */
export type JourneyEntry =
  /** The journey has moved on to another of its lines. */
  | { readonly what: 'step'; readonly file?: string; readonly line?: number }
  /** With no title, it is a request that the journey makes itself. */
  | { readonly what: 'action'; readonly title?: string }
  | { readonly what: 'visit'; readonly page: string; readonly address: string }
  | { readonly what: 'pages'; readonly pages: readonly PageState[] }
  | { readonly what: 'output'; readonly output: CommandOutput }
  /** The journey waits until the slot has read its databases. */
  | { readonly what: 'checkpoint' };

export type ServerEntry =
  | { readonly what: 'request'; readonly exchange: string; readonly method: string; readonly address: string }
  /** `head` is the status line and the headers, as they were sent. `body` is in base64. */
  | { readonly what: 'response'; readonly exchange: string; readonly head: string; readonly body: string };

/** Of one operand. It is one more than reports show, so that they can say that there were others. */
export const mostValues = 7;

/** New values of a site's operands. */
export interface ValuesEntry {
  readonly what: 'values';
  readonly site: number;
  readonly values: readonly (readonly [operand: number, value: string])[];
}

/** Without `journey`, it belongs to the one that is running. */
export type RecordingEvent = { readonly kind: 'recording'; readonly journey?: string } & (
  | JourneyEntry
  | ServerEntry
  | ValuesEntry
);
