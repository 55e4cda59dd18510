// How each kind of source file is read: where its scripts are, and what its templates say.
import { isPage, type SourceKind } from '../../project/source-kinds.js';
import type { ParsedScript } from '../parse.js';
import { type ScriptBlock, scriptBlocks } from '../script-blocks.js';
import { angularTemplates, inlineTemplates } from './angular.js';
import { astroScripts, astroTemplates } from './astro.js';
import { pageScripts, pageTemplates } from './page.js';
import { svelteTemplates } from './svelte.js';
import { vueTemplates } from './vue.js';

interface Format {
  /** Absent if the whole file is one script. */
  blocks?(source: string): ScriptBlock[];
  templates(source: string, scripts: readonly ParsedScript[]): ParsedScript[];
}

const isTyped = (scripts: readonly ParsedScript[]): boolean => scripts.some(({ typescript }) => typescript);

export const formats: Readonly<Record<SourceKind, Format>> = {
  script: { templates: inlineTemplates },
  vue: { blocks: scriptBlocks, templates: (source, scripts) => vueTemplates(source, isTyped(scripts)) },
  svelte: { blocks: scriptBlocks, templates: (source, scripts) => svelteTemplates(source, isTyped(scripts)) },
  astro: { blocks: astroScripts, templates: astroTemplates },
  html: {
    blocks: (source) => (isPage(source) ? pageScripts(source) : []),
    templates: (source) => (isPage(source) ? pageTemplates(source) : angularTemplates(source)),
  },
};
