// A slot's Playwright. It keeps workers and their browsers from trial to trial, where they hold nothing of the twin.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { WaylayError } from '../../errors.js';
import { complete } from '../../trials/selection.js';
import type { ServerSpec } from '../../twin/server.js';
import type { RunnerContext, RunRequest, Session } from '../runner.js';
import { dispatchAbreast, widthOf } from './abreast.js';
import { dispatch } from './dispatch.js';
import type { Installation } from './installation.js';
import { type Lead, startLead, type WaitingLead, writeConfig } from './lead.js';
import type { ConfigFacts, WebServer } from './protocol.cjs';
import { suiteOf, type Test } from './suite.js';
import { Workers } from './workers.js';

const acts = /\b(?:rm|unlink|mkdir|writeFile|copyFile|cp|exec|execFile|spawn)Sync\b/;

export class PlaywrightSession implements Session {
  readonly hasSetup: boolean;
  readonly #workers: Workers;
  readonly #producedEnv = new Map<string, NodeJS.ProcessEnv>();
  readonly #unhurried = new Set<string>();
  /** The ids of teardown journeys whose set-up has run. */
  readonly #owed = new Set<string>();
  /** The config itself writes files or runs programs, and so has to be loaded before every twin. */
  readonly #configActs: boolean;
  #waiting: WaitingLead | undefined;
  #loaded: { lead: Lead; tests: readonly Test[] } | undefined;

  constructor(
    private readonly context: RunnerContext,
    private readonly installation: Installation,
    /** As it was last loaded: it may choose ports and paths by chance. */
    private config: ConfigFacts,
  ) {
    this.hasSetup = config.hasSetup;
    this.#workers = new Workers(context);
    this.#configActs = installation.config !== undefined && acts.test(readFileSync(installation.config, 'utf8'));
  }

  get servers(): ServerSpec[] {
    const { context, installation, config } = this;
    const { env, scripted: { companions = [] } = {} } = installation;
    return [
      ...companions.map((command) => ({ command, cwd: context.dir, env, urls: [], anyPort: true })),
      ...config.webServers.filter(({ command }) => command).map((server) => specOf(server, installation, config.env)),
    ];
  }

  get origins(): readonly string[] {
    return this.config.baseUrls;
  }

  async prepare(): Promise<void> {
    if (this.#loaded || this.#waiting) return;
    this.#waiting = await startLead(this.context, this.installation);
    this.config = this.#waiting.config;
  }

  async run(request: RunRequest): Promise<void> {
    const { lead, tests } = await this.#load();
    const suite = tests.map(({ journey }) => journey);
    const { journeys, omit } = request;
    if (omit) request.onList?.(suite);
    const asked =
      journeys === 'all'
        ? complete(
            suite,
            suite.filter(({ id }) => !omit?.spared.has(id)),
          )
        : journeys;
    const wanted = new Set(asked.map(({ id }) => id));
    const chosen = tests.filter(({ journey }) => wanted.has(journey.id));
    if (!lead.recipe) throw new WaylayError('Every journey of the suite is skipped.', 'Enable at least one journey.');
    request.onTotal?.(chosen.length);

    const ran = new Set<string>();
    let goOn = true;
    const onRun: RunRequest['onRun'] = (run) => {
      ran.add(run.journey.id);
      this.#owed.delete(run.journey.id);
      for (const id of run.journey.cleanup) this.#owed.add(id);
      goOn = request.onRun(run) && goOn;
      return goOn;
    };
    const width = request.abreast ? widthOf(chosen) : 1;
    const extra = Array.from({ length: width - 1 }, (_, index) => new Workers(this.context, index + 1));
    const pools = [this.#workers, ...extra];
    const kill = (): unknown => pools.map((pool) => pool.kill());
    request.signal.addEventListener('abort', kill);
    const context = {
      dir: this.context.dir,
      recipe: lead.recipe,
      workers: this.#workers,
      producedEnv: this.#producedEnv,
      unhurried: this.#unhurried,
      troubled: new Set<string>(),
    };
    if (width > 1) await dispatchAbreast(chosen, { ...request, onRun }, context, pools);
    else await dispatch(chosen, { ...request, onRun }, context);
    request.signal.removeEventListener('abort', kill);
    await Promise.all(pools.map((pool) => pool.drop((worker) => pool.index > 0 || worker.remembers || !worker.usable)));

    const lost =
      journeys === 'all' && goOn && !request.signal.aborted ? chosen.filter(({ journey }) => !ran.has(journey.id)) : [];
    if (lost[0]) {
      throw new WaylayError(
        `"${lost[0].titlePath.join(' › ')}" in ${lost[0].journey.file} has another title each time that its file is loaded.`,
        'Take random values and times out of titles: Playwright cannot find such a journey either.',
        3,
      );
    }
  }

  async reset(cold: boolean): Promise<void> {
    const journeys = this.#loaded?.tests.map(({ journey }) => journey).filter(({ id }) => this.#owed.has(id)) ?? [];
    if (journeys.length > 0) await this.run({ journeys, onRun: () => true, signal: AbortSignal.timeout(60_000) });
    this.#owed.clear();
    this.#producedEnv.clear();
    if (cold) await this.#workers.drop(() => true);
    await this.#waiting?.abandon();
    this.#waiting = undefined;
    if (!cold && !this.hasSetup && !this.#configActs) return;
    await this.#loaded?.lead.stop();
    this.#loaded = undefined;
  }

  async #load(): Promise<{ lead: Lead; tests: readonly Test[] }> {
    // A fresh twin has only the project's files, and each new worker loads this one.
    writeConfig(this.installation);
    if (this.#loaded) return this.#loaded;
    await this.prepare();
    const waiting = this.#waiting as WaitingLead;
    this.#waiting = undefined;
    const lead = await waiting.proceed();
    this.#loaded = { lead, tests: suiteOf(lead, this.context.dir) };
    if (!this.hasSetup) await lead.stop();
    return this.#loaded;
  }
}

function specOf(server: WebServer, installation: Installation, env: NodeJS.ProcessEnv): ServerSpec {
  const url = server.url ?? (server.port && `http://localhost:${server.port}`);
  return {
    command: server.command as string,
    cwd: resolve(installation.configDir, server.cwd ?? '.'),
    env: { BROWSER: 'none', ...installation.env, ...env, ...server.env },
    urls: url ? [url] : [],
    portOnly: !server.url,
    output: server.output,
    timeoutMs: server.timeout,
    gently: server.gracefulShutdown && {
      ...server.gracefulShutdown,
      timeout: server.gracefulShutdown.timeout || 30_000,
    },
  };
}
