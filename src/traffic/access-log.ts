// Reads an access log: the common and combined formats, or JSON lines.
import { WaylayError } from '../base/errors.js';
import { count, numeral } from '../base/text.js';
import { requestIn } from './json-request.js';
import type { Request } from './requests.js';
import { isAddress } from './route.js';
import type { Tally } from './tally.js';

export const longestLine = 1024 ** 2;
export const lineEnd = /\r\n|\n|\r/;

const quoted = String.raw`"([^"\\]*(?:\\.[^"\\]*)*)"`;
/** From the request on, so that a virtual host, an IPv6 address or a syslog prefix before it makes no difference. */
const textEntry = new RegExp(String.raw`\s${quoted}\s+(\d{3})\b(?:\s+\S+\s+${quoted}\s+${quoted})?`);
/** It may follow a prefix, such as the name that Docker Compose puts before each line. */
const jsonStart = /^[^"{]*(?=\{\s*")/;

/** `other` is a JSON entry that is no request. */
export function parseLogLine(line: string): Request | 'other' | undefined {
  const prefix = line.includes('{') ? line.match(jsonStart)?.[0] : undefined;
  if (prefix !== undefined) return parseJson(line.slice(prefix.length));
  const [, request, status, , userAgent] = line.match(textEntry) ?? [];
  if (request === undefined) return undefined;
  const [method, address = ''] = request.split(' ');
  // A server also logs what was no HTTP request at all, and its own `OPTIONS *`.
  return { address, method, status: isAddress(address) ? Number(status) : 400, userAgent };
}

function parseJson(text: string): Request | 'other' | undefined {
  let entry: Record<string, unknown>;
  try {
    entry = JSON.parse(text.replace(/,\s*$/, ''));
  } catch {
    return undefined;
  }
  // Docker and log shippers wrap the server's own line.
  const wrapped = entry.log ?? entry.message;
  return requestIn(entry) ?? ((typeof wrapped === 'string' && parseLogLine(wrapped)) || 'other');
}

export async function readAccessLog(name: string, text: AsyncIterable<string>, tally: Tally): Promise<void> {
  const seen = { lines: 0, requests: 0, unread: 0, firstUnread: 0 };

  function take(line: string): void {
    seen.lines += 1;
    const request = parseLogLine(line);
    if (typeof request === 'object') {
      seen.requests += 1;
      tally.add(request);
    } else if (!request && /^\s*[^\s#]/.test(line) && seen.unread++ === 0) seen.firstUnread = seen.lines;
  }

  let open = '';
  for await (const chunk of text) {
    // A CR at the end may be half of a CRLF.
    const lines = (open + chunk).replace(/\r\n|\r(?!$)/g, '\n').split('\n');
    open = lines.pop() as string;
    lines.forEach(take);
    if (open.length > longestLine)
      throw new WaylayError(`${name}:${seen.lines + 1} is longer than 1 MiB.`, 'Write one request to a line.');
  }
  take(open);

  if (seen.requests === 0)
    throw new WaylayError(
      `${name} holds JSON, but no line of it has both the address and the status of a request.`,
      'Log one object to a line, with fields such as "url" and "status". docs/traffic.md lists the formats.',
    );
  if (seen.unread > 0)
    tally.warnings.push(
      `${name} has ${count(seen.unread, 'line')} in no known format, from line ${numeral(seen.firstUnread)} on. They were left out.`,
    );
}
