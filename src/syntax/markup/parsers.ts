// Loads each framework's own parser when a file first needs it. These are waylay's copies, so that a plan needs none
// of the project's packages.
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);

export const vueParser = (): typeof import('@vue/compiler-dom') => require('@vue/compiler-dom');
export const svelteParser = (): typeof import('svelte/compiler') => require('svelte/compiler');
export const angularParser = (): typeof import('@angular/compiler') => require('@angular/compiler');
export const htmlParser = (): typeof import('parse5') => require('parse5');
export const astroParser = (): typeof import('@astrojs/compiler/sync') => require('@astrojs/compiler/sync');
