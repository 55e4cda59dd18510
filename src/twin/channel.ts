// The slot's end of the channel: it sets the mutant that is on, and gathers what the realms report.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { ftruncateSync, mkdirSync, openSync, readSync, writeFileSync, writeSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { preloadOption } from '../probe/children.cjs';
import { type ChannelEvent, type ChannelSettings, channelFiles, noSite } from '../probe/events.cjs';
import type { HeaderSettings } from '../probe/header.cjs';

const preloadModule = fileURLToPath(new URL('../probe/preload.cjs', import.meta.url));
const maxPostBytes = 1024;

export class Channel {
  readonly #state: number;
  readonly #events: number;
  readonly #secret = randomBytes(16).toString('hex');
  readonly #server: Server = createServer();
  #epoch = 0;
  #readUpTo = 0;

  static async open(dir: string, settings: ChannelSettings): Promise<Channel> {
    const channel = new Channel(dir);
    channel.configure(settings);
    channel.switchTo(undefined);
    await once(channel.#server.listen(0, '127.0.0.1'), 'listening');
    return channel;
  }

  private constructor(readonly dir: string) {
    mkdirSync(dir, { recursive: true, mode: 0o700 });
    this.#state = openSync(join(dir, channelFiles.state), 'w');
    this.#events = openSync(join(dir, channelFiles.events), 'a+');
    writeFileSync(this.header.preload, `require(${JSON.stringify(preloadModule)}).install(__dirname);\n`);
    this.#server.on('request', async (request, response) => {
      const allowed = request.url === `/${this.#secret}` && Number(request.headers['content-length']) <= maxPostBytes;
      const event = allowed ? parse(await text(request).catch(() => '')) : undefined;
      if (event) this.tell(event);
      response.writeHead(event ? 204 : 403, { connection: 'close' }).end();
    });
  }

  get header(): HeaderSettings {
    const port = (this.#server.address() as AddressInfo | null)?.port;
    return { preload: join(this.dir, channelFiles.preload), url: `http://127.0.0.1:${port}/${this.#secret}` };
  }

  /** What `NODE_OPTIONS` needs, for a process to join the channel. */
  get nodeOption(): string {
    return preloadOption(this.dir);
  }

  /** Holds for the processes that start from now on. */
  configure(settings: ChannelSettings): void {
    writeFileSync(join(this.dir, channelFiles.settings), JSON.stringify(settings));
  }

  switchTo(site: number | undefined): void {
    this.#writeState(Int32Array.of(site ?? noSite, this.#nextEpoch()), 0);
  }

  /** For a runner that marks the boundaries of journeys from outside. */
  tell(event: ChannelEvent): void {
    writeSync(this.#events, `${JSON.stringify(event)}\n`);
    if (event.kind === 'enter' || event.kind === 'leave') this.#writeState(Int32Array.of(this.#nextEpoch()), 4);
  }

  /** The events since the last call, in the order in which they happened. */
  take(): ChannelEvent[] {
    const chunks: Buffer[] = [];
    for (let position = this.#readUpTo; ; ) {
      const chunk = Buffer.allocUnsafe(64 * 1024);
      const length = readSync(this.#events, chunk, 0, chunk.length, position);
      if (length === 0) break;
      chunks.push(chunk.subarray(0, length));
      position += length;
    }
    const bytes = Buffer.concat(chunks);
    const whole = bytes.lastIndexOf('\n') + 1;
    this.#readUpTo += whole;
    return bytes
      .toString('utf8', 0, whole)
      .split('\n')
      .flatMap((line) => parse(line) ?? []);
  }

  /** The same, left for the next `take`. */
  peek(): ChannelEvent[] {
    const position = this.#readUpTo;
    const events = this.take();
    this.#readUpTo = position;
    return events;
  }

  /** Forgets every event. Safe only while nothing is reporting. */
  clear(): void {
    ftruncateSync(this.#events);
    this.#readUpTo = 0;
  }

  /** Its files stay open for whatever is still winding down. They close with the slot's thread. */
  close(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  /** Realms count upwards from the last value, so a wide stride keeps clear of theirs. */
  #nextEpoch(): number {
    this.#epoch = (this.#epoch + 1_000_003) | 0;
    return this.#epoch;
  }

  #writeState(cells: Int32Array, position: number): void {
    writeSync(this.#state, cells, 0, cells.byteLength, position);
  }
}

function parse(line: string): ChannelEvent | undefined {
  try {
    const event = JSON.parse(line);
    return typeof event?.kind === 'string' ? event : undefined;
  } catch {
    return undefined;
  }
}
