// The slot's end of the channel: it sets the mutant that is on, and gathers what the realms report.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { ftruncateSync, mkdirSync, openSync, readSync, renameSync, writeFileSync, writeSync } from 'node:fs';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { askSuffix } from '../probe/asking-probe.cjs';
import { preloadOption } from '../probe/children.cjs';
import { type ChannelEvent, type ChannelSettings, channelFiles, noSite, type SecretsEvent } from '../probe/events.cjs';
import type { HeaderSettings } from '../probe/header.cjs';
import type { FileRead, Note } from '../probe/notes.cjs';
import type { RemoteStore } from '../probe/store-address.cjs';
import { kindOfClient } from '../probe/store-clients.cjs';
import { Secrets } from '../project/secrets.js';

const preloadModule = fileURLToPath(new URL('../probe/preload.cjs', import.meta.url));
const maxPostBytes = 1024;

export class Channel {
  /** Those that the twin's processes report are added. */
  readonly secrets = new Secrets();
  /** Since the last `clear`. */
  readonly reads = new Map<string, FileRead>();
  /** Those that drivers have opened, in any attempt. */
  readonly sqliteFiles = new Set<string>();
  readonly #ownFolders = new Set<string>();
  readonly #state: number;
  readonly #events: number;
  readonly #secret = randomBytes(16).toString('hex');
  readonly #server: Server = createServer();
  readonly #served = new Set<number>();
  #uncopied: Extract<Note, { kind: 'uncopied' }> | undefined;
  /** Some browser was launched with the rules that make it follow moved ports. */
  #sawBrowser = false;
  #epoch = 0;
  #readUpTo = 0;
  #settings: Partial<ChannelSettings> = {};
  #remoteStore: RemoteStore | undefined;

  static async open(
    dir: string,
    settings: Pick<ChannelSettings, 'runDir'> & Partial<ChannelSettings>,
  ): Promise<Channel> {
    const channel = new Channel(dir);
    channel.configure({ ports: {}, allowHosts: [], ...settings });
    channel.switchTo(undefined);
    await once(channel.#server.listen(0, '127.0.0.1'), 'listening');
    return channel;
  }

  private constructor(readonly dir: string) {
    mkdirSync(dir, { recursive: true, mode: 0o700 });
    this.#state = openSync(join(dir, channelFiles.state), 'w+');
    this.#events = openSync(join(dir, channelFiles.events), 'a+');
    for (const name of [channelFiles.tags, channelFiles.recording]) writeFileSync(join(dir, name), '');
    writeFileSync(this.header.preload, `require(${JSON.stringify(preloadModule)}).install(__dirname);\n`);
    this.#server.on('request', (request, response) => void this.#answer(request, response));
  }

  get header(): HeaderSettings {
    const port = (this.#server.address() as AddressInfo | null)?.port;
    return { preload: join(this.dir, channelFiles.preload), url: `http://127.0.0.1:${port}/${this.#secret}` };
  }

  /** What `NODE_OPTIONS` needs, for a process to join the channel. */
  get nodeOption(): string {
    return preloadOption(this.dir);
  }

  /** Changes some settings. The file is replaced whole, since running processes read it too. */
  configure(changes: Partial<ChannelSettings>): void {
    const file = join(this.dir, channelFiles.settings);
    // Events from before the change are read by the settings of their time.
    this.peek();
    this.#settings = { ...this.#settings, ...changes };
    writeFileSync(`${file}.new`, JSON.stringify(this.#settings));
    renameSync(`${file}.new`, file);
  }

  get limitsHosts(): boolean {
    return this.#settings.reachable !== undefined;
  }

  /** The first remote store that a process was ended for while no host was blocked, and so with no mutant to blame. */
  get remoteStore(): RemoteStore | undefined {
    this.peek();
    return this.#remoteStore;
  }

  /** The first store of which the twin could not have a copy. */
  get uncopiedStore(): Extract<Note, { kind: 'uncopied' }> | undefined {
    this.peek();
    return this.#uncopied;
  }

  /** Where a Node process of the twin really listens, if one has asked for this port. */
  servedAt(port: number): number | undefined {
    this.peek();
    return this.#served.has(port) ? (this.#settings.ports?.[port] ?? port) : undefined;
  }

  switchTo(site: number | undefined): void {
    this.#writeState(Int32Array.of(site ?? noSite, this.#nextEpoch()), 0);
  }

  /** For a runner that marks the boundaries of journeys from outside. */
  emit(event: ChannelEvent | SecretsEvent | Note): void {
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
    const events: ChannelEvent[] = [];
    for (const event of bytes.toString('utf8', 0, whole).split('\n').map(parse)) {
      if (event?.kind === 'remote-store' && !this.limitsHosts) this.#remoteStore ??= event;
      if (event?.kind === 'browser') this.#sawBrowser = true;
      if (event?.kind === 'listen') this.#served.add(Math.abs(event.port));
      if (event?.kind === 'secrets') this.secrets.add(event.secrets);
      else if (event?.kind === 'read') this.reads.set(`${event.file} ${event.by}`, event);
      else if (event?.kind === 'sqlite-file') this.sqliteFiles.add(event.path);
      else if (event?.kind === 'own-folder') this.#ownFolders.add(event.path);
      else if (event?.kind === 'uncopied') this.#uncopied ??= event;
      else if (event && !this.#isOwn(event)) events.push(event);
    }
    return events;
  }

  /** The same, left for the next `take`. */
  peek(): ChannelEvent[] {
    const position = this.#readUpTo;
    const events = this.take();
    this.#readUpTo = position;
    return events;
  }

  /** The text without any secret that is known by now. */
  readonly blank = (text: string): string => {
    this.peek();
    return this.secrets.blank(text);
  };

  /** Forgets every event. Safe only while nothing is reporting. */
  clear(): void {
    this.take();
    this.reads.clear();
    writeFileSync(join(this.dir, channelFiles.tags), '');
    ftruncateSync(this.#events);
    this.#readUpTo = 0;
  }

  /** Its files stay open for whatever is still winding down. They close with the slot's thread. */
  close(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  async #answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const asks = request.url === `/${this.#secret}${askSuffix}`;
    const allowed =
      (asks || request.url === `/${this.#secret}`) && Number(request.headers['content-length']) <= maxPostBytes;
    const event = allowed ? parse(await text(request).catch(() => '')) : undefined;
    if (event) this.emit(event);
    if (allowed && asks) this.#answerPage(event, response);
    else response.writeHead(event ? 204 : 403, { connection: 'close' }).end();
  }

  /** A page that no driver has put a probe in learns the state here. */
  #answerPage(event: ReturnType<typeof parse>, response: ServerResponse): void {
    // It may stay open from one journey to the next, so it keeps state as long as the runner does.
    if (event?.kind === 'hit' && event.realm === 'page') this.emit({ ...event, realm: 'runner' });
    if (event?.kind === 'visit') this.peek();
    if (event?.kind === 'visit' && !this.#sawBrowser)
      this.emit({ kind: 'fixed-ports', what: 'a browser that was started elsewhere' });
    const cells = new Int32Array(2);
    readSync(this.#state, cells, 0, cells.byteLength, 0);
    response.writeHead(200, { 'access-control-allow-origin': '*' }).end(JSON.stringify([...cells]));
  }

  /** What looks to the probe like a use of something outside the twin, and is not. */
  #isOwn(event: ChannelEvent): boolean {
    const { ports = [], kinds = [] } = this.#settings.data ?? {};
    if (event.kind === 'connect') return ports.includes(event.port);
    if (event.kind !== 'outside') return false;
    return this.#isInOwnFolder(event.what) || kinds.some((kind) => kind === kindOfClient(event.what));
  }

  #isInOwnFolder(file: string): boolean {
    return [...this.#ownFolders].some(
      (start) => file.startsWith(start) && /^[A-Za-z\d]{6}\//.test(file.slice(start.length)),
    );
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

function parse(line: string): ChannelEvent | SecretsEvent | Note | undefined {
  try {
    const event = JSON.parse(line);
    return typeof event?.kind === 'string' ? event : undefined;
  } catch {
    return undefined;
  }
}
