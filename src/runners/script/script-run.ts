// Runs a project's test script in a twin, up to its last call of a runner. What it did until then is the twin's start-up.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { WaylayError } from '../../base/errors.js';
import type { ChannelEvent } from '../../probe/events.cjs';
import { isWithin } from '../../project/paths.js';
import type { Project } from '../../project/project.js';
import { describeExit, type Exit, type Started } from '../../twin/processes.js';
import { refuseRemoteStores, remoteStoreRefusal } from '../../twin/remote-stores.js';
import { commandForScript, pathWithPackages } from '../../twin/scripts.js';
import { StartFailure } from '../../twin/server.js';
import { killTagged, tagVariable } from '../../twin/tagged-processes.js';
import type { Twin } from '../../twin/twin.js';
import { applyEdits, type Edit } from './edits.js';
import type { ReportedCall, ScriptedRunner } from './runner-call.cjs';
import type { ScriptPlan } from './script-plan.js';
import { StandInFolder } from './stand-in-folder.js';
import { runnersIn } from './step.js';
import { changedVariables, quietTools } from './variables.js';

const firstLimitMs = 30 * 60_000;

export class ScriptRun {
  /** From the latest run. `env` holds only what the script changed. */
  calls: readonly ReportedCall[] = [];
  #process: Started | undefined;
  #standIn: StandInFolder | undefined;
  #slowestMs: number | undefined;

  constructor(
    readonly name: string,
    readonly runners: readonly ScriptedRunner[],
    readonly plan: ScriptPlan,
    private readonly twin: Twin,
    private readonly project: Project,
  ) {}

  /** Leaves the script waiting in its last call, with whatever it has started. */
  async start(edits: readonly Edit[] = []): Promise<void> {
    const calls = await this.#run(edits, this.calls.length || this.plan.mostCalls);
    const missing = this.runners.find((runner) => !calls.some((call) => call.runner === runner));
    if (missing) {
      const cause = `The "${this.name}" script ended without a call of the ${missing} runner`;
      throw new StartFailure(cause, this.#process?.tail() ?? '');
    }
    const keyOf = ({ cwd, runner, args }: ReportedCall): string => [cwd, runner, ...args].join(' ');
    const isUnordered = this.plan.steps.some(({ parallel }) => parallel);
    this.calls = isUnordered ? calls.sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1)) : calls;
  }

  /** Runs only the builds with which the script begins. */
  async build(): Promise<void> {
    await this.#run(this.plan.split?.builds ?? [], 1).finally(() => this.stop());
  }

  async stop(): Promise<void> {
    // All at once. To end the children first, as for a server, would let the script go on past its last call.
    if (this.#process) await killTagged(this.#process.env[tagVariable] as string);
    await this.#process?.stop();
    if (this.#standIn) rmSync(this.#standIn.dir, { recursive: true, force: true });
    this.#process = this.#standIn = undefined;
  }

  async #run(edits: readonly Edit[], lastCall: number): Promise<ReportedCall[]> {
    await this.stop();
    const { twin, plan } = this;
    const standIn = new StandInFolder(twin.folder, twin.channel.nodeOption);
    this.#standIn = standIn;
    const path = twin.config.env.PATH ?? pathWithPackages(twin.dir);
    const acting = plan.steps.filter((step) => step.kind === 'other' && runnersIn([step]).length === 0);
    if (this.calls.length === 0) standIn.showVariablesOf(new Set(acting.map(({ words }) => words[0] ?? '')), path);

    const undo = applyEdits([...plan.edits, ...edits], twin.root);
    try {
      const { command, env } = commandForScript(twin.dir, this.name);
      const settings = { ...quietTools(join(twin.folder, 'pm2')), ...standIn.variables(path) };
      const started = twin.processes.start({ command, cwd: twin.dir, env: { ...env, ...settings } });
      this.#process = started;
      const calls = await this.#follow(started, standIn, lastCall);
      const given = { ...started.env, PATH: undefined, NODE_OPTIONS: undefined };
      return calls.map((call) => ({ ...call, env: { ...env, ...changedVariables(given, call.env, twin.config.env) } }));
    } catch (error) {
      await this.stop();
      throw error;
    } finally {
      undo();
    }
  }

  async #follow(started: Started, standIn: StandInFolder, lastCall: number): Promise<ReportedCall[]> {
    const began = performance.now();
    // A mutant can keep a server from ever being ready.
    const limitMs = this.calls.length > 0 ? 5 * (this.#slowestMs ?? 0) + 60_000 : firstLimitMs;
    const calls: ReportedCall[] = [];
    let exit: Exit | undefined;
    started.exited.then((ending) => {
      exit = ending;
    });
    for (let polls = 1; calls.length < lastCall; polls++) {
      const ended = exit;
      for (const { pid, ...call } of standIn.takeCalls()) {
        this.#refuseUnsafe(call);
        if (this.runners.includes(call.runner)) calls.push(call);
        if (calls.length < lastCall) standIn.release(pid);
      }
      if (ended || polls % 25 === 0) this.#endIfServerFailed(this.twin.channel.peek(), started);
      if (ended?.code === 0) break;
      if (ended)
        throw new StartFailure(`The "${this.name}" script ${describeExit(ended)} before its tests`, started.tail());
      if (performance.now() - began > limitMs) {
        const late = `The "${this.name}" script had not come to its tests after ${Math.round(limitMs / 1000)} s`;
        throw new StartFailure(late, started.tail(), 'hang');
      }
      if (calls.length < lastCall) await pause(10);
    }
    standIn.hold();
    if (this.calls.length === 0) this.#slowestMs = Math.max(this.#slowestMs ?? 0, performance.now() - began);
    return calls;
  }

  #refuseUnsafe({ env, cwd }: ReportedCall): void {
    refuseRemoteStores(this.project, env, `the "${this.name}" script`);
    if (isWithin(this.twin.root, cwd)) return;
    throw new WaylayError(
      `The "${this.name}" script runs its tests in ${cwd}, which is outside the twin, so they would never meet a mutant.`,
      'Make its `cd` relative to the project, or name another script as "script" in waylay.config.',
    );
  }

  /** A server that the probe has ended, or that found its port taken, could leave the script waiting for ever. */
  #endIfServerFailed(events: readonly ChannelEvent[], started: Started): void {
    const served = (port: number): boolean => events.some((event) => event.kind === 'listen' && event.port === port);
    for (const event of events) {
      if (event.kind === 'remote-store') throw remoteStoreRefusal(this.project, event);
      if (event.kind === 'taken' && !served(event.port) && !this.twin.ports.taken.has(event.port))
        throw new StartFailure(`The "${this.name}" script found port ${event.port} already in use`, started.tail());
    }
  }
}
