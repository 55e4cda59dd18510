// A session in a copy can still reach the rest of its server. This finds the statements that would.

const mayReachOut = /\b(?:create|alter|drop|grant|revoke|reassign|database|datname|pg_\w+_backend|dblink\w*)\b/i;
const tokens = /\$(\w*)\$[\s\S]*?\$\1\$|"[^"]*"|(--.*|\/\*[\s\S]*?\*\/)|(\be'(?:[^'\\]|\\[\s\S])*'|'[^']*')/gi;

/** Where a statement can begin, also in the body of a function or in a string that one executes. */
const start = String.raw`\b(?=alter|create|comment|drop|grant|re)(?<=(?:^|[;'$]|\b(?:begin|then|else|loop))\s*)`;
const serverWide = new RegExp(
  String.raw`${start}(?:(?:create|alter|drop)\s+(?:role|user(?!\s+mapping)|group|tablespace|subscription|system)\b|(?:drop|reassign)\s+owned\b|(?:grant|revoke)\b(?![^;]*\bon\b))|\bdblink\w*(?=\s*\()`,
  'i',
);
const name = String.raw`("(?:[^"]|"")+"|[\p{L}_][\p{L}\d_$]*)?`;
const databaseNames = new RegExp(
  String.raw`${start}(?:create|alter|drop|(?:grant|revoke|comment)\b[^;]*?\bon)\s+database\b\s*(?:if\s+exists\s+)?${name}|\b(?=(?:template|rename)\b)(?<=\b(?:create|alter)\s+database\b[^;]{0,999})(?:template\b\s*=?|rename\s+to\b)\s*${name}`,
  'dgiu',
);

export class ServerWideStatement extends Error {}

/** The same text with blanks for comments, and for strings unless they may be run as code. */
function codeOf(sql: string): string {
  const runsStrings = /(?:^|;)\s*do\s+(?:language\s+\w+\s+)?'/i.test(sql);
  return sql.replace(tokens, (token, tag, comment, text) => {
    if (tag !== undefined) return token.replace(/--.*/g, (line) => ' '.repeat(line.length));
    return comment || (text && !runsStrings) ? ' '.repeat(token.length) : token;
  });
}

/** Puts the copy's name in place of each database's. Throws for what no copy can hold, such as a role. */
export async function confine(sql: string, copyOf: (database: string) => Promise<string>): Promise<string> {
  if (!mayReachOut.test(sql)) return sql;
  const code = codeOf(sql);
  const refused = code.match(serverWide)?.[0];
  if (refused) throw new ServerWideStatement(refused.replace(/\s+/g, ' ').toUpperCase());

  const places: { from: number; to: number; database: string; quote: string }[] = [];
  for (const match of code.matchAll(databaseNames)) {
    const [from, to] = match.indices?.[1] ?? match.indices?.[2] ?? [];
    if (from === undefined || to === undefined) {
      if (!/current_database\(\)/i.test(sql))
        throw new ServerWideStatement('a statement on a database that it does not name');
      continue;
    }
    const given = sql.slice(from, to);
    const database = given.startsWith('"') ? given.slice(1, -1).replaceAll('""', '"') : given.toLowerCase();
    if (!(match[2] && /^template[01]$/.test(database))) places.push({ from, to, database, quote: '' });
  }
  for (const match of sql.matchAll(/\bdatname\s*=\s*('[^']+')/dgi)) {
    const [from, to] = match.indices?.[1] ?? [0, 0];
    if (code[match.index] !== ' ') places.push({ from, to, database: sql.slice(from + 1, to - 1), quote: "'" });
  }
  const endsSessions = /\bpg_(?:terminate|cancel)_backend\b[^;]*\bpg_stat_activity\b/i.test(code);
  if (endsSessions && !places.some(({ quote }) => quote) && !/current_database\(\)/i.test(code))
    throw new ServerWideStatement('pg_terminate_backend');

  let own = sql;
  for (const { from, to, database, quote } of places.sort((a, b) => b.from - a.from))
    own = `${own.slice(0, from)}${quote}${await copyOf(database)}${quote}${own.slice(to)}`;
  return own;
}
