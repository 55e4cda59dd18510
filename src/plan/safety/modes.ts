// Recognises the names and conditions by which an app tells a test or a dry run from the real thing.
import * as t from '@babel/types';
import { originOf } from '../../arid/bindings.js';
import { isCall, isMember, methodOf, nameOf, nodesIn, receiverOf, wordsOfName } from '../../syntax/code/syntax.js';
import type { Call } from '../../syntax/operator.js';
import type { NodePath, Scope } from '../../syntax/traverse.js';

/**
 * A `switch` exists only for safety, as `dryRun` does. The `environment` has other uses too, and a `setting` is any
 * other flag from the config.
 */
export type Mode = 'switch' | 'environment' | 'setting';
const STRONGEST_FIRST: readonly Mode[] = ['switch', 'environment', 'setting'];

const CONNECTION =
  'keys?|secrets?|tokens?|credentials?|creds|url|uri|dsn|host|endpoint|db|database|connection|client|gateway|transport(er)?|mailer|account|bucket|recipients?|inbox|api|stripe|smtp';
const ACTION = 'e?mails?|mailer|smtp|sms|send(ing)?|deliver(y|ies)|charges?|charging|payments?|payouts?|billing';
const DESTRUCTION = 'destructive|wipe|truncate|purge|(db|database) (reset|drop)|(reset|drop) (db|database)';
const SWITCH_NAME = new RegExp(
  `\\b(${[
    'dry ?run|^(is )?dry$|sandbox(ed)?|pretend|^(is )?simulat(e|ed|ion)$|what if|(test|live) ?net',
    '(test|testing|live|demo|safe|mock|fake|simulation|simulate) ?mode',
    `(test|live|fake|mock|stub)( \\w+)? (${CONNECTION})|(${CONNECTION}) (test|live)$`,
    `(use|is) (real|fake|mock)|really \\w+|for real`,
    `(skip|disable|suppress|no|mock|fake|simulate|real|live|test) (${ACTION})`,
    '^(is |should )?(force|hard|permanent(ly)?) (delete|remove)$',
    `(allow|confirm|enable|force) (${DESTRUCTION})|safe to (delete|remove|wipe|drop|reset|send)`,
    '(e?mail|recipient|to) (override|redirect)|(override|redirect) (e?mails?|recipients?|to address)',
  ].join('|')})\\b`,
);
const ENVIRONMENT_NAME =
  /^((is|in|on|not|assert|ensure|refuse|use) )*(non )?(prod|production|live|dev|development|test|testing|staging|local|ci)( env(ironment)?| only)?$|^((node|app|rails|deploy|vercel|get|current) )?(env|environment|stage)$/;
const ENVIRONMENT_VALUE = /^(prod|production|live|dev|development|test|testing|staging|local)$/i;
const PRIVATE_ADDRESS =
  /\b((private|internal|reserved) (ip|ipv[46]|address|host|hostname|network)|localhost|loopback|ssrf)\b/;
const SWITCH_VALUE =
  /^[a-z]{2}_(test|live)|^(--)?dry-?run$|^sandbox$|[_-]test(ing)?\W?$|^\^?test[_-]$|\/\/[\w.-]*sandbox|^@(example|test)\b/i;
const ABOUT_ENVIRONMENT =
  /\b(env|environment|stage|staging|prod|production|live|dev|development|test|local|localhost|127|scratch|safe)\b/;
/** In an error's message these are everyday words: "duplicate key", "database is locked". */
const ABOUT_CONNECTION = /\b(db|database|dsn|connection|host|hostname|key)\b/;
const SETTINGS = /^(env|\w*config\w*|cfg|conf|flags|argv)$/i;
/** These may as well hold a user's preferences, so the flag's own name has to say more. */
const OPTIONS = /^(settings|options|opts|args)$/;
const CONNECTION_NAME = new RegExp(
  `\\b(${CONNECTION}|to|e?mail|provider|driver|adapter|sender|base|mode|environment)$`,
);
const MAX_ALIASES = 4;

export function isSwitchName(name: string): boolean {
  return SWITCH_NAME.test(wordsOfName(name));
}

export function isEnvironmentName(name: string): boolean {
  return ENVIRONMENT_NAME.test(wordsOfName(name));
}

/** Such as `'sk_test_…'`, `'_test'` or `'--dry-run'`. */
export function isSwitchValue(node: t.Node): boolean {
  return SWITCH_VALUE.test(textIn(node));
}

/** The name or the text says whom the app talks to: a key, an address, a database or a client. */
export function namesConnection(node: t.Node | undefined): boolean {
  if (!node) return false;
  return CONNECTION_NAME.test(wordsOfName(nameOf(node))) || /^\w+:\/\/|^\S+@\S+$|\.(db|sqlite3?)$/.test(textIn(node));
}

/** What a condition asks about. Named conditions and the functions that it calls are looked into. */
export function modeOf(condition: NodePath, aliases = 0): Mode | undefined {
  const nodes = nodesIn(condition.node);
  const matches = nodes.filter((node) => methodOf(node) === 'test').filter(isCall);
  // The `test` of a regular expression is no test environment.
  const isMatchMethod = (node: t.Node): boolean =>
    matches.some(({ callee }) => isMember(callee) && callee.property === node);
  const modes = new Set<Mode | undefined>([
    ...nodes.filter((node) => !isMatchMethod(node)).map(modeOfNode),
    ...matches.map((match) => modeOfMatch(match, condition.scope)),
  ]);
  if (isSetting(condition.node)) modes.add('setting');
  if (aliases < MAX_ALIASES) {
    for (const definition of definitionsIn(condition)) modes.add(modeOf(definition, aliases + 1));
  }
  return STRONGEST_FIRST.find((mode) => modes.has(mode));
}

function modeOfNode(node: t.Node): Mode | undefined {
  if (isSwitchValue(node) || (t.isIdentifier(node) && isSwitchName(node.name))) return 'switch';
  if (t.isIdentifier(node) && PRIVATE_ADDRESS.test(wordsOfName(node.name))) return 'environment';
  if (t.isIdentifier(node)) return node.name !== 'env' && isEnvironmentName(node.name) ? 'environment' : undefined;
  return ENVIRONMENT_VALUE.test(textIn(node)) || /^(localhost|127\.0\.0\.1)$/.test(textIn(node))
    ? 'environment'
    : undefined;
}

/** A pattern may tell environments apart. Any other may still be a list of who may be mailed, and counts as a setting. */
function modeOfMatch(match: Call, scope: Scope): Mode {
  const pattern = receiverOf(match);
  const parts = [pattern, declaredAs(pattern, scope), ...match.arguments].flatMap((part) =>
    part ? nodesIn(part) : [],
  );
  const texts = parts.map((part) => wordsOfName(t.isIdentifier(part) ? part.name : textIn(part)));
  const readsError = match.arguments.some((text) => nodesIn(declaredAs(text, scope) ?? text).some(isErrorMessage));
  const tellsApart = (text: string): boolean =>
    ABOUT_ENVIRONMENT.test(text) || (!readsError && ABOUT_CONNECTION.test(text));
  return texts.some(tellsApart) ? 'environment' : 'setting';
}

function declaredAs(variable: t.Node | undefined, scope: Scope): t.Node | undefined {
  const use = scope.getBinding(nameOf(variable))?.referencePaths.find(({ node }) => node === variable);
  const declarator = use && scope.getBinding(nameOf(variable))?.path.node;
  return (
    originOf(use).definition?.node ?? (t.isVariableDeclarator(declarator) ? (declarator.init ?? undefined) : undefined)
  );
}

function isErrorMessage(node: t.Node): boolean {
  return isMember(node) && nameOf(node) === 'message' && /^(e|err|error)$|Error$/.test(nameOf(node.object));
}

/** A flag, or its comparison with a fixed value. `total < config.minimum` is a rule of the business. */
function isSetting(node: t.Node): boolean {
  if (t.isUnaryExpression(node, { operator: '!' })) return isSetting(node.argument);
  if (t.isConditionalExpression(node)) return [node.test, node.consequent, node.alternate].some(isSetting);
  if (t.isLogicalExpression(node)) return isSetting(node.left) || isSetting(node.right);
  if (t.isBinaryExpression(node))
    return /^[=!]=/.test(node.operator) && t.isLiteral(node.right) && isSetting(node.left);
  if (isCall(node)) return /^(get|includes|has)$/.test(nameOf(node)) && isSetting(node.callee);
  if (isMember(node) && t.isIdentifier(node.object) && OPTIONS.test(node.object.name)) {
    return new RegExp(`\\b(${ACTION}|enabled|disabled|apply|commit|execute|write)\\b`).test(wordsOfName(nameOf(node)));
  }
  if (isMember(node) && (SETTINGS.test(nameOf(node.object)) || isSetting(node.object))) return true;
  return /\b(enabled|disabled|preview|mock(ed)?|fake|stub(bed)?|demo|offline|allow ?list|white ?list)\b|^allowed (recipients|domains)/.test(
    wordsOfName(nameOf(node)),
  );
}

/** What the operands of a condition stand for, where that is a condition too. */
function definitionsIn(path: NodePath): NodePath[] {
  if (path.isUnaryExpression() || path.isAwaitExpression()) return definitionsIn(path.get('argument') as NodePath);
  if (path.isLogicalExpression()) return [path.get('left'), path.get('right')].flatMap(definitionsIn);
  const { definition } = originOf(isCall(path.node) ? (path.get('callee') as NodePath) : path);
  if (!definition || definition === path || definition.isObjectExpression() || definition.isClass()) return [];
  if (!definition.isFunction()) return definition.isExpression() ? [definition] : [];
  const body = definition.get('body') as NodePath;
  const results: NodePath[] = body.isExpression() ? [body] : [];
  body.traverse({
    Function: (inner) => inner.skip(),
    IfStatement: (branch) => void results.push(branch.get('test')),
    ReturnStatement: (exit) => void (exit.node.argument && results.push(exit.get('argument') as NodePath)),
  });
  return results;
}

function textIn(node: t.Node): string {
  if (t.isStringLiteral(node)) return node.value;
  return t.isTemplateElement(node) ? node.value.raw : t.isRegExpLiteral(node) ? node.pattern : '';
}
