// Writes switches into a template. They are plain expressions: a template allows less than a script does.
import { isFunction } from '@babel/types';
import { groupBy } from '../../base/collections.js';
import { bindingOf, type Template, type TemplateLanguage } from '../../syntax/markup/template.js';
import { isHandlerValue } from '../../syntax/markup/vue.js';
import { selfAndAncestors } from '../cursor.js';
import { onOneLine } from '../one-line.js';
import type { Place, PlacedSite } from '../places/place.js';
import { isOnInTemplate } from '../probe-calls.js';
import type { Wrap } from '../wraps.js';
import { angularWraps } from './angular.js';

export function templateWraps(sites: readonly PlacedSite[]): Wrap[] {
  const inAngular = sites.filter(({ place }) => place.script.template?.language === 'angular');
  if (inAngular.length > 0) return [...groupBy(inAngular, ({ place }) => place.script).values()].flatMap(angularWraps);
  const shorthands = new Map(sites.flatMap(({ place }) => shorthandOf(place)).map((wrap) => [wrap.node, wrap]));
  return [...shorthands.values(), ...sites.map(templateSwitch)];
}

/** `{open}` must be written `open={open}` before it can hold a switch, and Vue's `:open` as `:open="open"`. */
function shorthandOf({ cursor }: Place): Wrap[] {
  const binding = bindingOf(cursor.node);
  const name = binding?.shorthand?.name;
  if (name && binding.language === 'vue')
    return [{ node: cursor.node, layer: 'statement', open: `${name}="`, close: '"' }];
  const node = selfAndAncestors(cursor).find((step) => step.node.type === 'JSXAttribute')?.node;
  return name && node ? [{ node, layer: 'statement', open: `${name}=`, close: '' }] : [];
}

/** No two braces may touch, since `}}` ends an interpolation. */
function templateSwitch({ site, place }: PlacedSite): Wrap {
  const { kind, script, cursor, mutated } = place;
  const { language } = script.template as Template;
  const { node } = cursor;
  const on = isOnInTemplate(language, site);
  if (kind === 'statement') {
    const arm = mutated.nodes.map((statement) => onOneLine(mutated, statement)).join('');
    return { node, layer: 'statement', open: ` {if(${on}){ ${arm} }else{ `, close: ' } } ' };
  }
  const arm = mutated.nodes.map((item) => onOneLine(mutated, item)).join();
  if (kind === 'item') {
    const [open, close] = cursor.key === 'elements' ? '[]' : '{}';
    return { node, layer: 'item', open: `...(${on}?${open} ${arm} ${close}:${open} `, close: ` ${close})` };
  }
  const { role, isProp } = bindingOf(node) ?? {};
  const isHandler = role === 'handler' && (isProp ? isFunction(node) : isHandlerValue(node));
  const text = isHandler ? handlerSwitch(language, on, arm) : { open: `(${on}?(${arm}):(`, close: '))' };
  return { node, layer: 'switch', ...text };
}

/** The switch is asked when the event comes, so a handler that no journey sets off counts as unreached. */
function handlerSwitch(language: TemplateLanguage, on: string, arm: string): Pick<Wrap, 'open' | 'close'> {
  return language === 'vue'
    ? { open: `(...__args)=>${on}?(${arm})(...__args):(`, close: ')?.(...__args)' }
    : { open: `function(...__args){return(${on}?(${arm}):(`, close: '))?.apply(this,__args) }' };
}
