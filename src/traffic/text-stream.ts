// Streams the text of a file that may be gzipped, and that may be a pipe.
import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';

/** The first chunks of a stream, up to about this length, and the stream from its start again. */
export async function peek<Chunk extends { length: number }>(
  source: AsyncIterable<Chunk>,
  length: number,
): Promise<[head: Chunk[], whole: AsyncIterable<Chunk>]> {
  const iterator = source[Symbol.asyncIterator]();
  const head: Chunk[] = [];
  for (let taken = 0; taken < length; ) {
    const { done, value } = await iterator.next();
    if (done) break;
    head.push(value);
    taken += value.length;
  }
  async function* whole(): AsyncIterable<Chunk> {
    yield* head;
    yield* { [Symbol.asyncIterator]: () => iterator };
  }
  return [head, whole()];
}

/** A byte-order mark picks the encoding. `signal` also closes the file. */
export async function* streamText(path: string, signal: AbortSignal): AsyncIterable<string> {
  const [start, stored] = await peek<Buffer>(createReadStream(path, { signal }), 2);
  const isGzipped = Buffer.concat(start).toString('hex', 0, 2) === '1f8b';
  // An error of either stream reaches the loop below.
  const [head, bytes] = await peek<Buffer>(isGzipped ? pipeline(stored, createGunzip(), () => {}) : stored, 3);
  const decoder = new TextDecoder(getBOMEncoding(Buffer.concat(head)) ?? 'utf-8');
  for await (const chunk of bytes) yield decoder.decode(chunk, { stream: true });
  yield decoder.decode();
}
