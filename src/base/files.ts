// Reads the text and JSON files that people write.
import { readFileSync } from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** Decodes as a browser does: a byte-order mark picks the encoding, and is dropped. */
export const decodeText: (bytes: Uint8Array) => string = legacyHookDecode;

/** Not for source code, whose offsets count a byte-order mark. */
export function readTextFile(path: string): string {
  return decodeText(readFileSync(path));
}

/** For another tool's file. One that is missing or broken gives undefined: that tool will say what is wrong with it. */
export function readJson<T>(path: string): T | undefined {
  try {
    return JSON.parse(readTextFile(path)) ?? undefined;
  } catch {
    return undefined;
  }
}
