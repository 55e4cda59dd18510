// Tells an id from a name, by the look of one part of a path.

/** No screen has a longer name, while tokens often do. */
const longestName = 80;

const idShapes = [
  // Numbers, dates, versions and IPv4 addresses.
  /^-?\d[\d.,:_-]*$/,
  // UUIDs.
  /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i,
  // Hashes and object ids, alone or at the end of a title. Without a digit, a short one could be a word.
  /(?:^|[-_])(?:(?=[a-f]*\d)(?:0x)?[\da-f]{7,}|[a-f]{16,})$/i,
  // A number before a title.
  /^\d{2,}-/,
  // Numbers behind a prefix: INV-12, ord_12, A1042. `step-2` and `oauth2` are names.
  /^(?:[A-Z]{1,8}-\d+|[a-z]{1,8}_\d{2,}|[A-Za-z]{1,8}-?\d{4,})(?:[-_]\d+)*$/,
  // E-mail addresses and handles.
  /@/,
  // What waylay has blanked.
  /\[secret\]/,
];

export function isId(part: string): boolean {
  if (/^[a-z-]{1,15}$/.test(part)) return false;
  const stem = part.replace(/\.[a-z]{2,5}$/, '');
  return part.length > longestName || idShapes.some((shape) => shape.test(stem)) || looksRandom(stem);
}

/** For ULIDs, nanoids, cuids and tokens. Unlike `getUserById`, they keep changing case or mix in digits, and hold few words. */
function looksRandom(part: string): boolean {
  if (part.length < (/\d/.test(part) ? 10 : 16) || !/^[\w=~+.-]+$/.test(part)) return false;
  const changes = part.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])/g)?.length ?? 0;
  if (changes < 2) return false;
  const words = part.match(/[A-Z]?[a-z]{3,}/g)?.filter((word) => /[aeiou]/i.test(word) && !/[^aeiouy]{5}/.test(word));
  const wordShare = (words ?? []).join('').length / part.length;
  return wordShare < 0.5 || (changes >= 5 && /\d/.test(part));
}
