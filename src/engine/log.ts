// The structured log of a run, `.waylay/out/waylay.log`. Slots write to it through the main thread.
import { type Logger, pino } from 'pino';
import type { Progress } from '../model/progress.js';
import { type Project, waylayPath } from '../project/project.js';
import { ensureWaylayFolder } from '../project/store.js';

/** What a slot's thread sends to the main one. */
export type Message = { readonly progress: Progress } | { readonly log: string };

export function openLog(
  project: Project,
  redact: (text: string) => string,
  name = 'waylay.log',
): { log: Logger; close(): void } {
  ensureWaylayFolder(project);
  const file = pino.destination({ dest: waylayPath(project, 'out', name), append: false, sync: true });
  // A full disk costs the log, and not the run.
  file.on('error', () => {});
  let open = true;
  const log = pino({ level: 'debug', base: null }, { write: (line) => open && file.write(redact(line)) });
  return {
    log,
    close() {
      open = false;
      file.end();
    },
  };
}

export function threadLogger(post: (message: Message) => void): Logger {
  return pino({ level: 'debug', base: null, timestamp: false }, { write: (line) => post({ log: line }) });
}

export function relay(log: Logger, line: string): void {
  const { level, msg, ...fields } = JSON.parse(line);
  log[level >= 40 ? 'warn' : 'debug'](fields, msg);
}
