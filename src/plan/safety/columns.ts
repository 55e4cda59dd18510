// Narrows the query for a row, also in a transaction, to what decides one of its columns.
import * as t from '@babel/types';
import { returnedBy } from '../../arid/declarations.js';
import { nameOf } from '../../syntax/code/syntax.js';
import type { Binding, NodePath } from '../../syntax/traverse.js';
import { guardsOver } from './guards.js';
import { originsOfNewId, withoutData } from './new-rows.js';
import { originsOf, partsFor } from './variables.js';

export interface FieldOrigin {
  readonly code: NodePath;
  /** It is a variable that only hands the row on, and what decides its field is listed too. */
  readonly isRelay?: boolean;
}

/** With an empty `field`, what decides all of the variable. */
export function originsOfField(binding: Binding, field: string): FieldOrigin[] {
  const ofNewId = originsOfNewId(binding, field);
  if (ofNewId) return ofNewId.map((code) => ({ code }));
  return originsOf(binding, field).flatMap((code) => {
    const isNamed = field && code === binding.path && code.isVariableDeclarator() && t.isIdentifier(code.node.id);
    const init = isNamed ? (code.get('init') as NodePath) : undefined;
    return (init?.isAwaitExpression() && narrowed(init, field)) || [{ code }];
  });
}

function narrowed(value: NodePath, field: string): FieldOrigin[] | undefined {
  const call = value.isAwaitExpression() ? value.get('argument') : value;
  if (!call.isCallExpression()) return undefined;
  if (/^\$?transaction$/.test(nameOf(call.node))) return throughTransaction(call, field);
  const parts = (field === 'id' ? withoutData(call) : undefined) ?? withoutOtherColumns(call, field);
  return parts?.map((code) => ({ code }));
}

/** A transaction gives what its callback returns. The rest of the callback counts as it would outside one. */
function throughTransaction(call: NodePath<t.CallExpression>, field: string): FieldOrigin[] | undefined {
  const [callback] = call.get('arguments');
  if (!callback?.isFunction()) return undefined;
  const results = returnedBy(callback);
  const tests = results.length > 1 ? results.flatMap(guardsOver).map(({ test }) => test) : [];
  const choosing = [call.get('callee'), ...tests.filter((test) => test.isDescendant(callback))];
  const origins = results.flatMap((result): FieldOrigin[] => {
    const binding = result.isIdentifier() ? result.scope.getBinding(result.node.name) : undefined;
    if (binding?.path.isDescendant(callback))
      return [{ code: result, isRelay: true }, ...originsOfField(binding, field)];
    return narrowed(result, field) ?? [{ code: result }];
  });
  return [...choosing.map((code) => ({ code })), ...origins];
}

/** Of `findUnique({ where, include })`, all but the other columns and relations that it asks for, or sets. */
function withoutOtherColumns(query: NodePath<t.CallExpression>, field: string): NodePath[] | undefined {
  if (!/^(find(Unique|First)(OrThrow)?|update)$/.test(nameOf(query.node))) return undefined;
  const [options, ...more] = query.get('arguments');
  if (!options?.isObjectExpression() || more.length > 0) return undefined;
  // Setting `owner` sets `ownerId`, and the other way round.
  const names = [field, `${field}Id`, field.replace(/(?<=.)Id$/, '')];
  const parts = options.get('properties').flatMap((option) => {
    const columns = option.isObjectProperty() && /^(select|include|data)$/.test(nameOf(option.node));
    const value = columns ? option.get('value') : undefined;
    if (!value?.isObjectExpression()) return [option];
    return (nameOf(option.node) === 'data' ? names : [field]).flatMap((name) => partsFor(name, value));
  });
  return [query.get('callee'), ...parts];
}
