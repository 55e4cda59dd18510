// Reads a response from the bytes that its server sent.
import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { brotliDecompressSync, constants, unzipSync } from 'node:zlib';
import { maxTextLength } from '../probe/recording/events.cjs';
import type { RecordedResponse } from './recording.js';

/** These say when and how the body was sent, and nothing that the body does not. */
const aboutTransport =
  /^(?:date|etag|last-modified|content-length|content-encoding|connection|keep-alive|transfer-encoding|location)$/;

/** `head` is the status line and the headers. */
export function readResponse(head: string, bytes: Buffer): RecordedResponse {
  const [statusLine = '', ...lines] = head.trimEnd().split('\r\n');
  const [, status, statusText = ''] = statusLine.match(/ (\d+) ?(.*)/) ?? [];
  const headers = lines.map((line): [string, string] => {
    const [name = '', value = ''] = line.split(/: ?(.*)/s);
    const isCookie = name.toLowerCase() === 'set-cookie';
    return [name.toLowerCase(), isCookie ? value.replace(/^([^=]*=)[^;]+/, '$1…') : value];
  });
  const named = new Map(headers);
  return {
    status: Number(status),
    statusText,
    redirect: named.get('location'),
    headers: headers.filter(([name]) => !aboutTransport.test(name)),
    body: textOf(decompressed(bytes, named.get('content-encoding'))),
  };
}

/** The bytes may have been cut off. Those that cannot be decompressed are left as they are. */
function decompressed(bytes: Buffer, encoding: string | undefined): Buffer {
  const limit = { maxOutputLength: 64 * maxTextLength };
  try {
    if (encoding === 'br')
      return brotliDecompressSync(bytes, { ...limit, finishFlush: constants.BROTLI_OPERATION_FLUSH });
    return encoding ? unzipSync(bytes, { ...limit, finishFlush: constants.Z_SYNC_FLUSH }) : bytes;
  } catch {
    return bytes;
  }
}

function textOf(bytes: Buffer): string {
  const kept = bytes.subarray(0, maxTextLength);
  // The cut may have fallen within a character.
  const isText = !kept.includes(0) && [0, 1, 2, 3].some((cut) => isUtf8(kept.subarray(0, kept.length - cut)));
  if (isText) return kept.toString();
  return `${kept.length} bytes with the hash ${createHash('sha256').update(kept).digest('hex').slice(0, 16)}`;
}
