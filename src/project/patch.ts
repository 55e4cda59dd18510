// Reads the added lines out of a patch made with `--unified=0 --no-prefix`.

const escapes: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

export function addedLines(patch: string): Map<string, number[]> {
  const files = new Map<string, number[]>();
  let lines: number[] = [];
  let inHeader = false;
  for (const row of patch.split('\n')) {
    if (row.startsWith('diff --git ')) inHeader = true;
    else if (inHeader && row.startsWith('+++ ')) {
      lines = [];
      files.set(unquote(row.slice('+++ '.length).replace(/\t$/, '')), lines);
      inHeader = false;
    } else {
      const [, start, count = 1] = row.match(/^@@ -\S+ \+(\d+)(?:,(\d+))? @@/) ?? [];
      if (start) for (let index = 0; index < Number(count); index++) lines.push(Number(start) + index);
    }
  }
  return files;
}

function unquote(name: string): string {
  if (!name.startsWith('"')) return name;
  return name
    .slice(1, -1)
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (escapes[code] ?? code),
    );
}
