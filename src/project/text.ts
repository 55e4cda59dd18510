// Decodes a settings file as people's editors save it.

/** Windows tools save text as UTF-16 or with a byte-order mark. The decoder drops the mark. */
export function decodeText(bytes: Buffer): string {
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)];
  return new TextDecoder(encoding ?? 'utf-8').decode(bytes);
}
