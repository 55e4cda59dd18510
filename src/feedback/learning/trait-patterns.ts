// The patterns by which a rule says a trait.
import type { Pattern } from '../../arid/rule.js';
import type { Trait } from '../../marks/trait.js';
import { checkingVerbs, storingVerbs } from './names.js';
import { patternsOfFlag } from './progress-flags.js';

/** A rule for a receiver, a source or a word takes functions that nobody has marked, but none that seems to store or to check. */
const doesWork = `~**.{${[...storingVerbs, ...checkingVerbs]}}*`;

export function patternsOf({ kind, name, of, position, unused, callback, storing }: Trait): Pattern[] {
  switch (kind) {
    case 'argument':
      return [
        { argument: position, of: [name] },
        ...(callback ? [{ argument: position, of: [name], holds: 'function' as const }] : []),
      ];
    case 'flag':
      return patternsOfFlag(name);
    case 'path':
      return [{ file: [name] }];
    case 'callee':
    case 'family':
      return [{ call: [name], ...(unused && { holds: 'unused' }), wraps: 'callbacks' }];
    case 'receiver':
      return [
        {
          call: [name],
          ...(!storing && { except: [doesWork] }),
          ...(unused && { holds: 'unused' }),
          wraps: 'callbacks',
        },
      ];
    case 'element':
      return [{ element: [name], chosen: true, filled: true }];
    case 'source':
      return [
        { call: [name.endsWith('#') ? `${name}**` : `${name}{,.**,()**}`], except: [doesWork], wraps: 'callbacks' },
      ];
    case 'word':
      return [{ call: [`~**${name}*{,.*}`], except: [doesWork], holds: 'unused', wraps: 'callbacks' }];
    case 'guard':
    case 'variable':
      return [{ [kind]: [name] }];
    case 'attribute':
    case 'property':
      return [{ [kind]: [name], ...(of && { of: [of] }) }];
    case 'fields':
      return [
        { property: ['*'], of: [name] },
        { code: '$A.$_++', where: { $A: [name] } },
      ];
    case 'topic':
    case 'shape':
      return [{ code: name, ...(of && { where: { $A: [of] } }), wraps: 'callbacks' }];
  }
}
