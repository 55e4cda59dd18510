// Records one attempt: asks the twin's processes to report, and reads the slot's databases at each checkpoint.
import { writeFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { type ChannelEvent, channelFiles } from '../probe/events.cjs';
import { type RecordingEvent, recordModes } from '../probe/recording/events.cjs';
import { RecordingBuilder } from '../recording/builder.js';
import type { Recording, RecordMode } from '../recording/recording.js';
import { changedRows, type Tables } from '../recording/rows.js';
import { SeenValues } from '../recording/values.js';
import type { JourneyRun } from '../runners/runner.js';
import { tableReader } from '../twin/tables.js';
import type { Twin } from '../twin/twin.js';
import type { Attempt } from './attempt.js';

const checkpointPollMs = 3;

export class Recorder {
  readonly #builder = new RecordingBuilder();
  readonly #values = new SeenValues();
  /** Undefined if the twin has no database of its own. */
  #readTables: ReturnType<typeof tableReader>;
  /** As of the last checkpoint. Undefined if they could not be read. */
  #tables: Tables | undefined;
  #reading: Promise<void> = Promise.resolve();
  #checkpoints = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly twin: Twin,
    private readonly mode: RecordMode,
  ) {}

  /** `look` has the channel's new events passed to `add`. */
  async start(look: () => void): Promise<void> {
    this.#readTables = tableReader(this.twin);
    this.#tables = await this.#readTables?.();
    if (this.#readTables) this.#timer = setInterval(look, checkpointPollMs);
    this.#ask(this.mode);
  }

  add(events: readonly ChannelEvent[]): void {
    for (const event of events) {
      if (event.kind !== 'recording') this.#builder.add(event);
      else if (event.what === 'checkpoint') this.#readRows(event);
      else if (event.what === 'values') this.#values.add(event);
      else if (event.what !== 'step') this.#builder.add(event);
      else this.#builder.add({ ...event, file: event.file && relative(this.twin.dir, event.file) });
    }
  }

  async stop(): Promise<void> {
    clearInterval(this.#timer);
    this.#timer = undefined;
    await this.#reading;
    this.#ask(undefined);
  }

  results(runs: readonly JourneyRun[]): Pick<Attempt, 'recordings' | 'values'> {
    const recordings = runs.flatMap(
      ({ journey, status }) => this.#builder.recordingOf(journey, status === 'passed') ?? [],
    );
    return {
      recordings: new Map(recordings.map((recording) => [recording.journey, this.#asProject(recording)])),
      values: this.#values.bySite,
    };
  }

  #readRows(event: RecordingEvent): void {
    const add = this.#builder.rowsAdder(event);
    this.#reading = this.#reading.then(async () => {
      const [before, after] = [this.#tables, await this.#readTables?.()];
      add(before && after && changedRows(before, after));
      this.#tables = after;
      this.#checkpoints++;
      this.#ask(this.mode);
    });
  }

  #ask(mode: RecordMode | undefined): void {
    const cells = Int32Array.of(recordModes.indexOf(mode), this.#timer ? 1 : 0, this.#checkpoints);
    writeFileSync(join(this.twin.channel.dir, channelFiles.recording), cells, { flag: 'r+' });
  }

  /** Takes out the folders and the port that waylay itself has chosen, which differ from twin to twin. */
  #asProject(recording: Recording): Recording {
    const { dir, root, folder, port } = this.twin;
    const text = JSON.stringify(recording)
      .replaceAll(`${dir}/`, '')
      .replaceAll(dir, '.')
      .replaceAll(root, relative(dir, root))
      .replaceAll(basename(join(folder, '..')), 'waylay')
      .replace(new RegExp(`(?<=(?:localhost|127\\.0\\.0\\.1|\\]):)${port}\\b`, 'g'), '0');
    return JSON.parse(text);
  }
}
