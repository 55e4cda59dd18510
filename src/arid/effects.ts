// Finds the parts of some code that do something, and so matter even where their value does not.
import type { NodePath } from '../syntax/traverse.js';
import { originOf } from './bindings.js';
import { allChildren, calleeOf, child, contains, isMember, lastName, unwrap } from './syntax.js';

const verbs = (words: string) => words.trim().split(/\s+/).join('|');

const writes = new RegExp(
  `(^|\\s(or|and)\\s)(${verbs(`
    accept acquire add advance append apply approve assign bump cancel charge claim clear close commit connect consume
    create debit credit decrement delete dequeue destroy dispatch drain emit enqueue exec execute flush increment insert
    lock login logout mark migrate move mutate navigate next notify open pay persist place pop post process publish
    purge push put redeem redirect refund register reject release remove reserve reset restore reverse revoke run save
    seed send set shift sort splice start stop store submit sync take toggle transfer unlink unshift update upload upsert
    withdraw write`)})(\\s|$)`,
);
const reads = new RegExp(
  `^(${verbs(`
    abs array at basename bigint boolean byte calc calculate can ceil char compute computed concat count cpu cwd date derived
    describe diff dirname elapsed encode ends entries error every exists filter find flat floor format from get has hrtime
    includes index inspect is join json keys last map mask match matches max memory min now number pad parse pow pretty
    random redact reduce ref repeat replace require round sanitize serialize should since size slice some split
    starts string stringify substring sum summarize test text to trim trunc truncate uptime url use values`)})(\\s|$)`,
);
/** How far to read into the functions that some code calls. */
const maxCallDepth = 2;

export interface EffectSearch {
  /** Whether a call that nothing is known about counts. */
  readonly assumeWorst: boolean;
  /** Parts that are arid themselves, and so do nothing that matters. */
  readonly isArid: (path: NodePath) => boolean;
}

/** Whatever the rules say of them. */
export function hasEffects(code: NodePath, { assumeWorst }: Pick<EffectSearch, 'assumeWorst'>): boolean {
  return effectsIn(code, { assumeWorst, isArid: () => false }).length > 0;
}

export function effectsIn(root: NodePath, search: EffectSearch, depth = 0): NodePath[] {
  const isOwn = (target: NodePath | undefined): boolean => {
    if (!target) return false;
    if (isMember(target)) return isFresh(child(target, 'object') as NodePath);
    const binding = target.isIdentifier() ? target.scope.getBinding(target.node.name) : undefined;
    return binding !== undefined && contains(root.node, binding.identifier);
  };
  const isFresh = (value: NodePath): boolean => {
    const made = value.isIdentifier() && isOwn(value) ? (originOf(value).definition ?? value) : unwrap(value);
    return made.isArrayExpression() || made.isObjectExpression() || (calleeOf(made) !== undefined && isReading(made));
  };

  function acts(path: NodePath, assumeWorst: boolean): boolean {
    if (path.isAssignmentExpression()) return !isOwn(path.get('left'));
    if (path.isUpdateExpression() || path.isUnaryExpression({ operator: 'delete' }))
      return !isOwn(child(path, 'argument'));
    if (path.isYieldExpression() || path.isThrowStatement() || path.isAwaitExpression()) return search.assumeWorst;
    const callee = calleeOf(path);
    if (!callee) return false;
    if (path.isNewExpression())
      return assumeWorst && !/^(Date|\w*Error|Map|Set|URL\w*|RegExp|\w+Format)$/.test(lastName(callee.node) ?? '');
    const { definition } = originOf(callee);
    if (definition?.isFunction() && depth < maxCallDepth) {
      return effectsIn(definition, { ...search, assumeWorst }, depth + 1).length > 0;
    }
    if (writes.test(wordsOf(callee)))
      return !(/^(push|pop|shift|sort|reverse)$/.test(wordsOf(callee)) && isOwn(callee));
    return assumeWorst && !isReading(path);
  }

  function visit(path: NodePath, assumeWorst: boolean): NodePath[] {
    if (path.isTSType() || (calleeOf(path) && search.isArid(path))) return [];
    // A function that is only handed over, as an option or a handler, does nothing yet.
    if (!assumeWorst && path.isFunction() && path.listKey !== 'arguments' && depth === 0) return [];
    if (acts(path, assumeWorst)) return [path];
    return allChildren(path).flatMap((part) => visit(part, assumeWorst || path.isAwaitExpression()));
  }

  return visit(root, search.assumeWorst);
}

function isReading(call: NodePath): boolean {
  const callee = calleeOf(call) as NodePath;
  return reads.test(wordsOf(callee)) || originOf(callee).names.some((name) => name.startsWith('Math.'));
}

/** `getOrCreate` is `get or create`. */
function wordsOf(callee: NodePath): string {
  const name = lastName(unwrap(callee).node) ?? '';
  return name
    .replace(/(?<=[a-z\d])(?=[A-Z])|[_$]/g, ' ')
    .trim()
    .toLowerCase();
}
