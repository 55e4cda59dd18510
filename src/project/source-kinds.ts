// The kinds of source file, told apart by name. `src/syntax/markup` reads those that hold markup.

const markupKinds = { vue: 'vue', svelte: 'svelte', astro: 'astro', html: 'html', htm: 'html' } as const;

/** A `script` is JavaScript or TypeScript alone. An `html` file is a page or an Angular template. */
export type SourceKind = 'script' | (typeof markupKinds)[keyof typeof markupKinds];

/** The extensions of files that hold both scripts and markup, and that other code imports. */
export const componentExtensions = ['.vue', '.svelte', '.astro'];

export function extensionOf(path: string): string {
  return /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? '';
}

export function sourceKindOf(path: string): SourceKind | undefined {
  const extension = extensionOf(path);
  if (/^([cm]?[jt]s|[jt]sx)$/.test(extension)) return 'script';
  return Object.hasOwn(markupKinds, extension) ? markupKinds[extension as keyof typeof markupKinds] : undefined;
}

/** Whether the file is a module of code: a script or a component. */
export function isSourceName(path: string): boolean {
  return sourceKindOf(path) === 'script' || componentExtensions.includes(`.${extensionOf(path)}`);
}

/** Whether the file has markup, which can use whatever its scripts declare. */
export function hasMarkup(path: string): boolean {
  return (sourceKindOf(path) ?? 'script') !== 'script';
}

export function isTypeScriptName(path: string): boolean {
  return /^[cm]?tsx?$/.test(extensionOf(path));
}

/** Whether an `html` file is a page. Any other is an Angular template, which can hold no script. */
export function isPage(source: string): boolean {
  return /<(script|html|!doctype)[\s>]/i.test(source);
}
