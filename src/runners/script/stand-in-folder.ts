// Sets up the stand-in for one run of a script, and hears its reports.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { quote } from '../shell.js';
import { type ReportedCall, valuedNodeFlags } from './runner-call.cjs';
import { standInFiles } from './stand-in.cjs';

const standInModule = fileURLToPath(new URL('stand-in.cjs', import.meta.url));

export class StandInFolder {
  readonly dir: string;
  readonly #bin: string;
  /** What NODE_OPTIONS needs for the probe and the stand-in, in that order. */
  readonly #nodeOptions: readonly string[];
  #heard = 0;

  constructor(parent: string, probeOption: string) {
    this.dir = mkdtempSync(join(parent, 'stand-in-'));
    this.#bin = join(this.dir, standInFiles.bin);
    const preload = join(this.dir, 'preload.cjs');
    this.#nodeOptions = [probeOption, `--require ${JSON.stringify(preload)}`];
    mkdirSync(this.#bin);
    const [module, options] = [standInModule, this.#nodeOptions].map((value) => JSON.stringify(value));
    writeFileSync(preload, `require(${module}).standIn(__dirname, ${options});\n`);
    for (const name of [standInFiles.calls, standInFiles.nodeTest]) writeFileSync(join(this.dir, name), '');
    this.#addProgram('node', this.#nodeProgram());
  }

  /** The variables that put the stand-in in a script's way. */
  variables(path: string): NodeJS.ProcessEnv {
    return { PATH: `${this.#bin}${delimiter}${path}` };
  }

  /** The probe sees only Node. So an empty Node process goes before each of these programs, with the same variables. */
  showVariablesOf(programs: Iterable<string>, path: string): void {
    for (const name of programs) {
      const real = path
        .split(delimiter)
        .map((folder) => join(folder, name))
        .find((file) => existsSync(file));
      if (!real || name === 'node' || name.includes('/') || real.includes('/node_modules/')) continue;
      // The script may have changed its PATH, so the program is looked up again behind this folder.
      const lookUp = `PATH=$(printf %s "$PATH" | sed 's|[^:]*/stand-in-[^:]*:||g') command -v ${quote(name)}`;
      this.#addProgram(name, `${quote(join(this.#bin, 'node'))} -e 0 </dev/null && exec "$(${lookUp})" "$@"`);
    }
  }

  /** The calls since the last time, with no trace of the stand-in in their variables. */
  takeCalls(): (ReportedCall & { readonly pid: number })[] {
    const lines = readFileSync(join(this.dir, standInFiles.calls), 'utf8').split('\n').slice(this.#heard, -1);
    this.#heard += lines.length;
    return lines.map((line) => {
      const call = JSON.parse(line);
      const { PATH, NODE_OPTIONS = '' } = call.env;
      const options = this.#nodeOptions.reduce((left, own) => left.replaceAll(own, ''), NODE_OPTIONS).trim();
      const env = { ...call.env, PATH: PATH?.replaceAll(`${this.#bin}${delimiter}`, ''), NODE_OPTIONS: options };
      return { ...call, env };
    });
  }

  release(pid: number): void {
    writeFileSync(join(this.dir, standInFiles.release(pid)), '');
  }

  hold(): void {
    writeFileSync(join(this.dir, standInFiles.held), '');
  }

  /** A script may replace NODE_OPTIONS, and from Node 22 on `node --test` loads no preload. This `node` covers both. */
  #nodeProgram(): string {
    const node = quote(process.execPath);
    const restore = (option: string): string =>
      `case $NODE_OPTIONS in *${quote(option)}*) ;; *) export NODE_OPTIONS=${quote(option)}" $NODE_OPTIONS" ;; esac`;
    return `${this.#nodeOptions.toReversed().map(restore).join('\n')}
[ -e ${quote(join(this.dir, standInFiles.held))} ] && exec ${node} "$@"
waylay_previous=
for waylay_word; do
  case $waylay_word in
    --test) exec ${node} ${quote(join(this.dir, standInFiles.nodeTest))} -- "$@" ;;
    -*) ;;
    *) case $waylay_previous in ${valuedNodeFlags.join('|')}) ;; *) break ;; esac ;;
  esac
  waylay_previous=$waylay_word
done
exec ${node} "$@"`;
  }

  #addProgram(name: string, text: string): void {
    writeFileSync(join(this.#bin, name), `#!/bin/sh\n${text}\n`, { mode: 0o755 });
  }
}
