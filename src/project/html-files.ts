// Tells the HTML files that hold code from those that are only content.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isPage } from './source-kinds.js';

const inlineCode = /<script\b[^>]*>\s*[^\s<]|\son[a-z]+\s*=\s*["']/i;

/** `file` is absolute. */
export function holdsCode(file: string, source: string): boolean {
  return isPage(source) ? inlineCode.test(source) : isAngularTemplate(file);
}

/** Many template engines write `{{ }}`, so only a component that names the file shows it to be Angular's. */
function isAngularTemplate(file: string): boolean {
  const folder = dirname(file);
  const namesFile = (script: string): boolean => {
    const text = readFileSync(join(folder, script), 'utf8');
    const urls = [...text.matchAll(/\btemplateUrl\s*:\s*['"`](?:\.\/)?([^'"`]+)/g)].map(([, url]) => url);
    return text.includes('@angular/core') && urls.includes(basename(file));
  };
  return readdirSync(folder, { withFileTypes: true }).some(
    (entry) => entry.isFile() && entry.name.endsWith('.ts') && namesFile(entry.name),
  );
}
