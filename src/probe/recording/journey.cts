// The journey that this process is running, and the step that it has come to. A step is what one of its lines does.
import { currentLink } from '../link.cjs';
import { checkpoint, recordMode } from './control.cjs';
import type { JourneyEntry, RecordMode } from './events.cjs';
import { callingLine } from './journey-line.cjs';

export class RecordedJourney {
  #line: number | undefined;

  /** `file` is absolute. A process that the command runner has started does not know the journey's `id`. */
  constructor(
    private readonly id: string | undefined,
    private readonly file: string,
    readonly mode: RecordMode,
  ) {}

  emit(entry: JourneyEntry): void {
    currentLink()?.emit({ kind: 'recording', journey: this.id, ...entry });
  }

  /** The line that is making the present call, if that is not the line of the present step. */
  newLine(): number | undefined {
    const line = callingLine(this.file);
    return line === this.#line ? undefined : line;
  }

  /** With no line, what follows is the doing of a hook or a fixture. */
  beginStep(line: number | undefined): void {
    if (this.mode === 'patient' || line === undefined) checkpoint(this.id);
    this.#line = line;
    this.emit({ what: 'step', file: this.file, line });
  }

  /** For a call that needs nothing done before it. */
  act(title?: string): void {
    const line = this.newLine();
    if (line) this.beginStep(line);
    // The app may be in this process too, and its own calls are no action of the journey's.
    if (line) this.emit({ what: 'action', title });
  }
}

let running: RecordedJourney | undefined;

/** Undefined unless a journey is running in this process, and is being recorded. */
export function recordedJourney(): RecordedJourney | undefined {
  return running;
}

export function beginRecording(id: string | undefined, file: string): void {
  const mode = recordMode();
  running = mode && new RecordedJourney(id, file, mode);
}

/** The journey's own code has ended. Hooks may follow. */
export function endRecording(): void {
  running?.beginStep(undefined);
  running = undefined;
}
