// The session of a runner whose tests are JavaScript functions: it keeps a host warm, and another ready to follow it.
import { rmSync } from 'node:fs';
import { WaylayError } from '../../errors.js';
import { lastLines, StartFailure } from '../../twin/server.js';
import { rejoined } from '../omission.js';
import { cutShort, type RunnerContext, type RunRequest, type Session } from '../runner.js';
import { Account } from './account.js';
import { cleanExit } from './failure.js';
import { Host, type HostRecipe } from './host.js';

export class HostedSession implements Session {
  readonly servers = [];
  readonly origins = [];
  readonly hasSetup = false;
  #host: Host | undefined;
  #spare: Host | undefined;
  /** The last host could not outlive its twin, so the next will not either. */
  #wantsSpare = false;

  constructor(
    private readonly context: RunnerContext,
    private readonly recipe: HostRecipe,
  ) {}

  /** A crash takes the rest of its file, or of the suite, with it. Those journeys then get a turn of their own. */
  async run(request: RunRequest): Promise<void> {
    const account = new Account(this.context, request);
    const { roll } = account;
    for (let unfinished = true; unfinished; ) {
      const before = roll.past.size;
      const cutOff = await this.#serve(account, request.signal);
      const remains = roll.pending.size > 0 || request.journeys === 'all';
      unfinished = cutOff && remains && !roll.stopped && roll.past.size > before;
    }
    if (request.omit) request.onList?.(rejoined(request.omit, roll.sent));
  }

  async reset(cold: boolean): Promise<void> {
    this.#wantsSpare = !cold && this.#host?.holding !== 'nothing' && !this.recipe.preloads;
    if (cold || this.#host?.holding !== 'nothing') await this.#dropHost();
    if (!cold) return;
    await this.#spare?.close();
    this.#spare = undefined;
    if (this.recipe.cacheDir) rmSync(this.recipe.cacheDir, { recursive: true, force: true });
  }

  /** Resolves to whether a failure may have kept journeys from running. */
  async #serve(account: Account, signal: AbortSignal): Promise<boolean> {
    const { roll } = account;
    const host = await this.#readyHost();
    let [heard, faulted] = [false, false];
    const ending = await host.serve(roll.order, {
      hear(note) {
        if (note.kind === 'refusal') throw new WaylayError(note.cause, note.remedy);
        heard = true;
        faulted ||= note.kind === 'fault';
        account.hear(note);
      },
      isSatisfied: () => roll.stopped,
      isStuck: () => signal.aborted || account.isOverdue,
    });
    if (ending === 'stale') return this.#serve(account, signal);
    if (signal.aborted) return false;
    if (ending === 'stuck') account.blame({ message: cutShort });
    if (ending === 'died') {
      const { cause, output, clean } = host.obituary;
      if (clean && (heard || roll.pending.size > 0)) account.blame(cleanExit);
      else if (heard) account.blame({ message: `${cause}.\n${lastLines(output)}`.trim(), stack: output, crash: true });
      else throw new StartFailure(`${cause} before its first journey`, output);
    }
    account.close();
    return ending !== 'done' || (faulted && roll.pending.size > 0);
  }

  async #readyHost(): Promise<Host> {
    if (this.#host?.isFit) return this.#host;
    await this.#dropHost();
    this.#host = this.#spare ?? new Host(this.context, this.recipe);
    this.#spare = this.#wantsSpare ? new Host(this.context, this.recipe) : undefined;
    return this.#host;
  }

  async #dropHost(): Promise<void> {
    const host = this.#host;
    this.#host = undefined;
    await host?.close();
  }
}
