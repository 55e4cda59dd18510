// Recognises the parts of a call without which a library throws: a link of a chain, a key of a query, an order of arguments.
import * as t from '@babel/types';
import { originOf } from '../../arid/bindings.js';
import { isOnOneLine } from '../../syntax/code/lines.js';
import { isCall, methodOf, nameOf, receiverOf } from '../../syntax/code/syntax.js';
import { kindOf } from '../../syntax/code/values.js';
import type { NodePath } from '../../syntax/traverse.js';
import { NEEDS_TEXT } from './strict-uses.js';

/** A link that gives another kind of thing than it is called on, without which the rest of the chain cannot work. */
const STRUCTURAL =
  /^(execute\w*|exec|run|all|get|post|put|patch|first|get[A-Z]\w*|toArray|promise|digest|as|from|selectFrom|insertInto|updateTable|into|values|select(All)?|table|collection|createQueryBuilder|json|text|blob|split|reduce|entries|keys|prepare|insert|update|find\w*|querySelector\w*|parse|safeParse|build|query|mutation|input|handler|action|join|value|next|returning|mount|to(JSDate|Date|Number|Query)|after(Closed|Dismissed))$/;

const NAMESPACE = /^(Buffer|Object|Array|Promise|JSON|Reflect|path|_|z|lodash)$/;

/** Without its `{ dispatch: false }`, an NgRx effect dispatches what is no action. */
export function isEffectOptions(part: NodePath): boolean {
  const argument = part.find(({ listKey }) => listKey === 'arguments');
  return argument?.key === 1 && nameOf(argument.parent) === 'createEffect' && argument.isObjectExpression();
}

/** Prisma refuses a `findUnique` with no key, and a write with no `data`. */
export function isRequiredByQuery(field: NodePath): boolean {
  if (!field.isObjectProperty()) return false;
  const call = field.findParent((outer) => !outer.isObjectExpression() && !outer.isObjectProperty())?.node;
  const [name, owner] = [nameOf(field.node), field.parentPath.parentPath?.node];
  if (/^(queryKey|queryFn|mutationFn)$/.test(name)) return true;
  if (isAllOfClause(field) || (owner === call && /^(create|update)$/.test(name) && methodOf(call) === 'upsert'))
    return true;
  if (owner === call && /^(data|by)$/.test(name)) return /^(create|update|upsert|groupBy)(Many)?$/.test(methodOf(call));
  const isOwnFilter = nameOf(owner) === 'where' && field.parentPath.parentPath?.parentPath?.parent === call;
  const isOnlyKey = isOwnFilter && isOnlyField(field);
  const isCompoundKey = [name, nameOf(owner)].some((key) => /^[a-z]+[A-Z]\w*_[a-z]|^[a-z]+_[a-z]+[A-Z]/.test(key));
  return /^findUnique/.test(methodOf(call)) && (isOnlyKey || isCompoundKey || (owner === call && name === 'where'));
}

/** What comes after the `OR` of SQL's `INSERT OR REPLACE INTO …` is no condition. */
export function followsOrOfStatement(text: string): boolean {
  return /^(REPLACE|IGNORE|ABORT|FAIL|ROLLBACK)\s+\w/i.test(text);
}

/** No clause may be empty: neither a `select`, nor `{ increment: 1 }`, `{ $set: values }`, a `connect` or a builder's `set`. */
function isAllOfClause(field: NodePath): boolean {
  const isWrite = /^(increment|decrement|\$(set|inc|push|pull|addToSet))$/.test(nameOf(field.node));
  const clause = field.parentPath?.parent;
  const isNeeded = isWrite || setsColumns(clause) || (t.isObjectProperty(clause) && nameOf(clause) === 'connect');
  return isOnlyColumn(field) || (isNeeded && isOnlyField(field));
}

/** The `set` of `update(hives).set(…)`. */
function setsColumns(call: t.Node | undefined): boolean {
  return isCall(call) && methodOf(call) === 'set' && /^update/.test(nameOf(receiverOf(call)));
}

export function isOnlyColumn(field: NodePath | null): boolean {
  const clause = field?.parentPath?.parent;
  return !!field && isOnlyField(field) && t.isObjectProperty(clause) && nameOf(clause) === 'select';
}

function isOnlyField({ parent }: NodePath): boolean {
  return t.isObjectExpression(parent) && parent.properties.length === 1;
}

/** Without its `method`, a request is a `GET`, and `fetch` refuses a body for that. `Intl` needs the currency that it is to show. */
export function isNeededOption({ node, parent }: NodePath): boolean {
  const others = t.isObjectExpression(parent) ? parent.properties : [];
  if (nameOf(node) === 'method') return others.some((one) => nameOf(one) === 'body');
  const showsMoney = (one: t.Node): boolean =>
    t.isObjectProperty(one) && t.isStringLiteral(one.value, { value: 'currency' });
  return nameOf(node) === 'currency' && others.some(showsMoney);
}

export function breaksChain(call: NodePath): boolean {
  if (!isCall(call.node)) return false;
  const receiver = receiverOf(call.node);
  // What a hook gives is a store or a service, and nothing like what its methods give.
  const isOnHook = isCall(receiver) && /^use[A-Z]/.test(nameOf(receiver)) && kindOf(call.node) === undefined;
  const changesItems = methodOf(call.node) === 'pipe' && call.node.arguments.some((step) => /map$/i.test(nameOf(step)));
  return (
    setsColumns(call.node) ||
    isOnHook ||
    changesItems ||
    STRUCTURAL.test(methodOf(call.node)) ||
    NAMESPACE.test(nameOf(receiver))
  );
}

/** A command's flags and its help text, a route and its handler, a name and its value, a column and its operator, the steps of a file's path. */
export function hasFixedOrder(first: NodePath): boolean {
  const name = nameOf(first.parent);
  return (
    (/^(set|append|header|cookie)$/.test(name) && first.isStringLiteral()) ||
    /^(option|requiredOption|argument|command|on|once|addEventListener|replace|setHeader|from|create\w+iv|createHmac)$/.test(
      name,
    ) ||
    (NEEDS_TEXT.test(name) && name !== 'join') ||
    (/^(join|resolve)$/.test(name) &&
      /^(path|)$/.test(nameOf(isCall(first.parent) ? receiverOf(first.parent) : undefined)))
  );
}

/** The `module.Hives` of `import('./hives').then((module) => module.Hives)`, or the function that gives it. */
export function picksLazyExport(part: NodePath): boolean {
  const then = part.find(({ node }) => methodOf(node) === 'then' || t.isStatement(node))?.node;
  const loaded = isCall(then) ? receiverOf(then) : undefined;
  return isCall(loaded) && t.isImport(loaded.callee);
}

/** `app.use(router)`, `app.mount('#app')` or `createRoot(root).render(<App />)`, without which no page shows. */
export function startsView(part: NodePath): boolean {
  const statement = part.getStatementParent();
  const call = statement?.isExpressionStatement() && statement.node.expression;
  if (!call || !isCall(call) || !isOnOneLine(call)) return false;
  const step = methodOf(call) === 'use' ? nameOf(call.arguments[0]) : methodOf(call);
  if (!/^(mount|render|router|store|i18n|pinia|createPinia)$/.test(step)) return false;
  return originOf(statement.get('expression.callee') as NodePath).names.some((name) =>
    /^(vue#create(SSR)?App|react-dom\/client#createRoot)\(\)/.test(name),
  );
}
