// The patterns by which a rule says a trait.
import type { Pattern } from '../../arid/rule.js';
import type { Trait } from '../../marks/trait.js';
import { patternsOfFlag } from './progress-flags.js';

/** A rule for a source or a word takes functions that nobody has marked, but none that seems to store or to check. */
const doesWork =
  '~**.{save,store,create,insert,update,upsert,delete,remove,destroy,submit,send,check,verify,validate,require,auth}*';

export function patternsOf({ kind, name, of, position, unused }: Trait): Pattern[] {
  switch (kind) {
    case 'argument':
      return [
        { argument: position, of: [name] },
        { argument: position, of: [name], holds: 'function' },
      ];
    case 'flag':
      return patternsOfFlag(name);
    case 'path':
      return [{ file: [name] }];
    case 'callee':
    case 'family':
    case 'receiver':
      return [{ call: [name], ...(unused && { holds: 'unused' }), wraps: 'callbacks' }];
    case 'source':
      return [
        { call: [name.endsWith('#') ? `${name}**` : `${name}{,.**,()**}`], except: [doesWork], wraps: 'callbacks' },
      ];
    case 'word':
      return [{ call: [`~**${name}*{,.*}`], except: [doesWork], holds: 'unused', wraps: 'callbacks' }];
    case 'guard':
    case 'attribute':
    case 'variable':
      return [{ [kind]: [name] }];
    case 'property':
      return [{ property: [name], ...(of && { of: [of] }) }];
    case 'fields':
      return [
        { property: ['*'], of: [name] },
        { code: '$A.$_++', where: { $A: [name] } },
      ];
    case 'topic':
    case 'shape':
      return [{ code: name, ...(of && { where: { $A: [of] } }) }];
  }
}
