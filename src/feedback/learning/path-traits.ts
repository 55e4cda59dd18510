// The traits that a mutant has from where its file is.
import fastGlob from 'fast-glob';
import type { Trait } from '../../marks/trait.js';

/** Folders and kinds of file that hold the app itself, whatever noise is among it. */
const general =
  /^(src|source|lib|libs|app|apps|packages|server|client|web|api|routes?|pages?|components?|services?|controllers?|modules?|models?|core|common|shared|utils?|helpers?|hooks|features|stores?|views?|index|main|actions|\+page|\+server)$/i;

/** Its folder and the two above it, its kind (`cart.preview.tsx`), and its name, which other folders may have too. */
export function traitsOfPath(file: string): Trait[] {
  const folders = file.split('/');
  const [stem = '', ...endings] = folders.pop()?.split('.') ?? [];
  const above = folders
    .map((folder, index) => [folder, `${escaped(folders.slice(0, index + 1).join('/'))}/**`])
    .slice(-3);
  const kind = endings.length > 1 ? [[endings[0] ?? '', `**/*.${escaped(endings.slice(0, -1).join('.'))}.*`]] : [];
  const named = [stem, `**/${escaped([stem, ...endings].join('.'))}`];
  return [...above, ...kind, named].flatMap(([word = '', name = '']) =>
    general.test(word) ? [] : [{ kind: 'path', name }],
  );
}

/** The last name in the glob says that its files are no part of the product. */
export function isBesideTheApp(glob: string): boolean {
  const last = glob.replace(/\/\*\*$/, '').replace(/.*\//, '');
  return /(?<![a-z])(fixture|demo|example|playground|sandbox|storybook|styleguide|showcase|stub|fake|seed|debug|devtool)s?(?![a-z-])/i.test(
    last,
  );
}

function escaped(path: string): string {
  return fastGlob.posix.escapePath(path);
}
