// GitHub Actions obeys any line of a step's output that looks like a command. Only waylay's own lines may.
import { randomUUID } from 'node:crypto';

/** The runner takes `::` at the start of a line, and the older `##[` anywhere in one. */
const commandStart = /:(?=:)(?<=^[\s\u0085]*:)|#(?=#\[)/gm;

const writeUnguarded = process.stdout.write.bind(process.stdout);

export function isInActions(): boolean {
  return process.env.GITHUB_ACTIONS === 'true';
}

/**
 * From here on nothing that this process prints is obeyed, whoever prints it. Standard output may be a patch on its way
 * to git, so its text is kept whole, between `stop-commands` lines. The runner reads the two streams in no fixed order,
 * so such lines on one could not protect the other: on standard error, the start of a command is spelt as an escape.
 */
export function guardOutput(): void {
  if (!isInActions()) return;
  filter(process.stdout, (text) => {
    const token = randomUUID();
    return `\n::stop-commands::${token}\n${text}${text.endsWith('\n') ? '' : '\n'}::${token}::\n`;
  });
  filter(process.stderr, escapeCommands);
}

/** JSON means the same after this, and needs no `stop-commands` lines round it. */
export function escapeCommands(text: string): string {
  return text.replace(commandStart, (found) => `\\u00${found.charCodeAt(0).toString(16)}`);
}

/** The one way to print a line that the runner obeys. */
export function issueCommands(commands: readonly string[]): void {
  for (const command of commands) writeUnguarded(`${command}\n`);
}

export function annotation(level: string, properties: Readonly<Record<string, string>>, message: string): string {
  const pairs = Object.entries(properties).map(
    ([key, value]) => `${key}=${value.replace(/[%\r\n:,]/g, encodeURIComponent)}`,
  );
  return `::${level} ${pairs.join(',')}::${message.replace(/[%\r\n]/g, encodeURIComponent)}`;
}

function filter(stream: NodeJS.WriteStream, disarm: (text: string) => string): void {
  const write = stream.write.bind(stream);
  stream.write = (chunk: string | Uint8Array, ...rest: never[]) => {
    const text = Buffer.from(chunk).toString();
    return write(text.search(commandStart) < 0 ? chunk : disarm(text), ...rest);
  };
}
