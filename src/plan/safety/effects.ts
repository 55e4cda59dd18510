// Recognises the calls whose effect cannot be taken back.
import * as t from '@babel/types';
import { originOf } from '../../arid/bindings.js';
import { moduleOf } from '../../arid/modules.js';
import { memoise } from '../../base/memo.js';
import { isRoute } from '../../syntax/code/http.js';
import { isCall, methodOf, nameOf, nodesIn, receiverOf, wordsOfName } from '../../syntax/code/syntax.js';
import type { Call } from '../../syntax/operator.js';
import type { NodePath } from '../../syntax/traverse.js';
import { builderWrite } from './builder-writes.js';
import { onlyShortens } from './in-memory.js';
import { clearsStore, isInView } from './stores.js';
import { ID } from './write-arguments.js';

/**
 * A `wipe` empties a whole table or store. To `send` is to mail, charge or otherwise reach the outside world. A `read`
 * is a call such as `fetchPlots()`, which may reach it too but shows no sign of that.
 */
export type Effect = 'wipe' | 'delete-files' | 'delete-rows' | 'send' | 'read';
const WORST_FIRST: readonly Effect[] = ['wipe', 'delete-files', 'delete-rows', 'send', 'read'];

export interface EffectfulCall {
  readonly call: NodePath;
  readonly effect: Effect;
}

const DELETES_FILES =
  /^((unlink|rm|rmdir|emptyDir|rimraf)(Sync)?|(remove|delete)(Sync|(File|Dir|Directory|Folder|Object|Blob|Bucket)s?(Command|Sync)?))$/i;
/** `deleteOldFile`. Letter case counts here, or `removeProfile` would be one. */
const DELETES_SOME_FILES = /^([rR]emove|[dD]elete)\w*(File|Dir|Directory)s?(Command|Sync)?$/;
const MOVES = /^(rename|move|mv|cp|copy)(\w*(File|Dir|Directory|Folder)s?)?(Sync|Recursive(ly)?)?$/;
const FILE_STORE = /^(fs\w*|fse|deno|(filesystem|(file)?storage)(Service|Driver)?|bucket|s3)$/i;
const ROW_STORE = /^(store|database|redis|kv|dao|records?|rows?|docs?|documents?|entity)$/i;
const WIPES =
  /^((drop|truncate|wipe|purge|nuke)( |$)(?!down|zone|text|string|label|middle|words)|flush ?(all|db)|(reset|clear|empty|delete) (db|database|tables?|all tables|everything)|migrate (reset|fresh))/;
const WIPING_TEXT =
  /^\s*(TRUNCATE\b|truncate (table )?("?\w+"?\s*(;|,|cascade|restart|$)|$)|(DROP|drop) (TABLE|DATABASE|SCHEMA|table|database|schema)\b)|\b(dropdb|migrate[ :](reset|fresh))\b/;
const SENDS =
  /^send (via|with|through|using) |^(send|deliver|dispatch|queue|enqueue) .*\b(e?mails?|sms|messages?|notifications?|notices?|invoices?|receipts?|reminders?|invit\w+|webhooks?|push|texts?|digests?|newsletters?|alerts?)\b|^(charge|refund|pay|payout|capture|transfer|bill|notify|e?mail|sms|publish|deploy|upload|deliver|fetch)\b|^(create|make|process|submit|confirm|place) (charge|payment|refund|payout|transfer|order)/;
export const OUTSIDE_SERVICE =
  /\b(stripe|paypal|braintree|adyen|mollie|gateway|payments?|billing|twilio|sms|e?mails?|mailer|mailgun|sendgrid|postmark|resend|ses|sns|smtp|transport(er)?|slack|webhooks?|axios|got|ky|http)\b/;
/** `fetchAndForward` does more than read, and `fetchWithRetry` or `fetchJson` is `fetch` under another name. */
const READS = /^fetch (?!(json|data|text)$|(.* )?(and|then|with|post|put|patch|delete)\b)/;
const REQUEST = /\b(url|uri|href|link|host|hostname|address|ip|endpoint|https?|api|request|method|post|body|payload)\b/;
/** A longer function has a job of its own, of which the effect is a detail. */
const MAX_HELPER_STATEMENTS = 4;

export function isDelete(effect: Effect | undefined): boolean {
  return effect !== undefined && effect !== 'send' && effect !== 'read';
}

/** What the call does, itself or through a short function of the project. */
export function effectOf(path: NodePath): Effect | undefined {
  return 'callee' in path.node || 'tag' in path.node ? effectOfCall(path) : undefined;
}

const effectOfCall = memoise((path: NodePath): Effect | undefined => {
  const direct = directEffectOf(path);
  if ((direct && direct !== 'read') || !isCall(path.node)) return direct;
  const helper = originOf(path.get('callee') as NodePath).definition;
  if (!helper?.isFunction()) return direct;
  const { body } = helper.node;
  if (!direct && t.isBlockStatement(body) && body.body.length > MAX_HELPER_STATEMENTS) return undefined;
  // Imports are followed one step, or a plan of one file would read the whole project.
  const isNear = moduleOf(helper).path === moduleOf(path).path;
  const effects = effectsIn(helper, isNear ? effectOf : directEffectOf);
  const worst = WORST_FIRST.find((one) => effects.some(({ effect }) => effect === one));
  if (!direct) return worst;
  return (worst ?? 'read') !== 'read' || mentionsRequest(helper.node) ? 'send' : 'read';
});

/** The calls in some code that have an effect. With `directEffectOf`, the functions that they call are not looked into. */
export function effectsIn(code: NodePath, judge = effectOf): EffectfulCall[] {
  const found: EffectfulCall[] = [];
  const note = (call: NodePath): void => {
    const effect = judge(call);
    if (effect) found.push({ call, effect });
  };
  note(code);
  code.traverse({ enter: (part) => (isHandedOut(part, code) ? part.skip() : note(part)) });
  return found;
}

/** A function in the object that the helper returns, which does not run when the helper does. */
function isHandedOut(part: NodePath, helper: NodePath): boolean {
  const object = part.isObjectMethod() ? part.parentPath : part.isFunction() ? part.parentPath.parentPath : undefined;
  if (!object?.isObjectExpression() || object.getFunctionParent() !== helper) return false;
  return object.key === 'body' || object.parentPath.isReturnStatement();
}

export function directEffectOf(path: NodePath): Effect | undefined {
  const { node } = path;
  if (t.isTaggedTemplateExpression(node)) return effectOfText(node.quasi);
  if (t.isNewExpression(node)) return isNamedForFileDelete(nameOf(node)) ? 'delete-files' : undefined;
  if (!isCall(node) || isRoute(node)) return undefined;
  const [name, words] = [nameOf(node), wordsOfName(nameOf(node))];
  const onFiles = FILE_STORE.test(nameOf(receiverOf(node)));
  if (
    (isNamedForFileDelete(name) && !onlyShortens(path as NodePath<Call>)) ||
    (onFiles && /^(remove|delete)$/.test(name)) ||
    overwritesFile(path as NodePath<Call>)
  )
    return 'delete-files';
  if (isWipe(node, words) || clearsStore(path as NodePath<Call>)) return 'wipe';
  const first = (path.get('arguments') as NodePath[])[0];
  const statement = first?.isIdentifier() ? originOf(first).definition : first;
  const written = statement && effectOfText(statement.node);
  if (written) return written;
  if (/^(del|destroy|remove)|Delete|Remove/.test(name) && deletesRows(path as NodePath<Call>)) return 'delete-rows';
  if (READS.test(words) && !mentionsRequest(node)) return 'read';
  return SENDS.test(words) || (name === 'send' && !methodOf(node)) || isOnOutsideService(node.callee)
    ? 'send'
    : undefined;
}

function isNamedForFileDelete(name: string): boolean {
  return DELETES_FILES.test(name) || DELETES_SOME_FILES.test(name);
}

/** A file that is moved or copied takes the place of any that is there. `moveFile(fileId, folderId)` moves only a row. */
function overwritesFile(call: NodePath<Call>): boolean {
  const [name, given] = [nameOf(call.node), call.node.arguments];
  if (!MOVES.test(name)) return false;
  if (originOf(call.get('callee') as NodePath).names.some((one) => /^fs(-extra|\/promises)?#/.test(one))) return true;
  const isAboutFiles = /File|Dir|Folder/.test(name) || FILE_STORE.test(nameOf(receiverOf(call.node)));
  return isAboutFiles && given.length > 1 && !ID.test(nameOf(given[0]));
}

function mentionsRequest(code: t.Node): boolean {
  return nodesIn(code).some((node) => {
    const words = wordsOfName(t.isTemplateElement(node) ? node.value.raw : nameOf(node));
    return REQUEST.test(words) || OUTSIDE_SERVICE.test(words);
  });
}

/** `truncate(title, 20)` shortens a text, and `drop(item)` ends a drag. */
function isWipe(call: Call, words: string): boolean {
  if (/^(drop|truncate)$/.test(words)) return methodOf(call) !== '' && call.arguments.every(t.isObjectExpression);
  return /^truncate /.test(words) ? /\b(tables?|all|db|database)\b/.test(words) : WIPES.test(words);
}

/** In a view, `deleteNote(id)` only asks the server, which has guards of its own. */
function deletesRows(call: NodePath<Call>): boolean {
  const write = builderWrite(call);
  if (!write)
    return /^(del|delete|destroy|remove)$/.test(nameOf(call.node)) && ROW_STORE.test(nameOf(receiverOf(call.node)));
  if (!write.byNameOnly) return true;
  return !/^remove[A-Z]|Cache|Cookie/.test(nameOf(call.node)) && !isInView(call);
}

function effectOfText(node: t.Node): Effect | undefined {
  if (t.isBinaryExpression(node)) return effectOfText(node.left);
  const text = t.isStringLiteral(node)
    ? node.value
    : t.isTemplateLiteral(node)
      ? (node.quasis[0]?.value.raw ?? '')
      : '';
  if (WIPING_TEXT.test(text)) return 'wipe';
  if (/^\s*rm(\s|$)/.test(text)) return 'delete-files';
  return /^\s*(DELETE\s+FROM|delete\s+from)\b/.test(text) ? 'delete-rows' : undefined;
}

function isOnOutsideService(callee: t.Node): boolean {
  if (!t.isMemberExpression(callee) && !t.isOptionalMemberExpression(callee)) return false;
  const acts = /^(send|create|post|put|patch|delete|request|confirm|execute|sale|submit|publish)/;
  const owners = (node: t.Node): string[] => [nameOf(node), ...('object' in node ? owners(node.object) : [])];
  return acts.test(nameOf(callee)) && owners(callee.object).some((name) => OUTSIDE_SERVICE.test(wordsOfName(name)));
}
