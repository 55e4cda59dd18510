// Groups the journeys tagged `frozen` by the outermost group that gives them the tag.
import * as t from '@babel/types';
import { groupBy } from '../base/collections.js';
import { declared } from '../syntax/code/journeys.js';
import { isCall, nameOf, nodesIn } from '../syntax/code/syntax.js';
import { parseSource } from '../syntax/parse.js';
import type { AuditedJourney, FrozenGroup } from './audit.js';
import type { SuiteFile } from './reading/suite-code.js';
import { hasTag } from './scope.js';

export function frozenGroups(
  journeys: readonly AuditedJourney[],
  files: ReadonlyMap<string, SuiteFile>,
): FrozenGroup[] {
  const frozen = journeys.filter((journey) => hasTag(journey, ['frozen']));
  const groups = [...groupBy(frozen, ({ file }) => file)].flatMap(([file, own]) => {
    const calls = groupCallsIn(files.get(file));
    const pathOf = (journey: AuditedJourney): readonly string[] => taggedPath(journey, calls, journeys);
    return [...groupBy(own, (journey) => JSON.stringify(pathOf(journey))).values()].map((members) => ({
      file,
      titlePath: pathOf(members[0]),
      members: members.sort((a, b) => Number(a.kills > 0) - Number(b.kills > 0)),
    }));
  });
  return groups
    .sort((a, b) => Number(a.members[0].kills > 0) - Number(b.members[0].kills > 0))
    .map(({ file, titlePath, members }) => ({ file, titlePath, journeys: members.map(({ id }) => id) }));
}

/** Those that add to a title path, outermost first. */
function groupCallsIn(file: SuiteFile | undefined): t.CallExpression[] {
  if (!file?.switched) return [];
  return parseSource(file.path, file.source)
    .scripts.flatMap(({ ast }) => nodesIn(ast.program))
    .filter(
      (node): node is t.CallExpression =>
        isCall(node) && declared(node) === 'group' && !t.isFunction(node.arguments[0]),
    );
}

/** Where the source does not show the groups, as when a helper declares them, the widest that is all frozen will do. */
function taggedPath(
  journey: AuditedJourney,
  calls: readonly t.CallExpression[],
  all: readonly AuditedJourney[],
): readonly string[] {
  const { titlePath, line, file } = journey;
  const around = calls.filter(({ loc }) => loc && loc.start.line <= line && line <= loc.end.line);
  const namesTag = around.findIndex(isTagged);
  if (around.length === titlePath.length - 1 && namesTag >= 0) return titlePath.slice(0, namesTag + 1);
  if (around.length === titlePath.length - 1 && !around.some(hidesOptions)) return titlePath;
  const isAllFrozen = (depth: number): boolean =>
    all
      .filter(
        (other) =>
          other.file === file &&
          titlePath.slice(0, depth + 1).every((title, index) => other.titlePath[index] === title),
      )
      .every((other) => hasTag(other, ['frozen']));
  return titlePath.slice(0, titlePath.findIndex((_, depth) => isAllFrozen(depth)) + 1 || undefined);
}

function isTagged({ arguments: [title, options] }: t.CallExpression): boolean {
  const tags = t.isObjectExpression(options) ? options.properties.filter((one) => /^tags?$/.test(nameOf(one))) : [];
  const textsIn = (node: t.Node): string[] =>
    nodesIn(node).flatMap((inner) =>
      t.isStringLiteral(inner) ? inner.value : t.isTemplateElement(inner) ? inner.value.raw : [],
    );
  return (
    hasTag({ tags: tags.flatMap(textsIn) }, ['frozen']) ||
    (title !== undefined && /@frozen(\s|$)/i.test(textsIn(title).join(' ')))
  );
}

function hidesOptions({ arguments: [, options] }: t.CallExpression): boolean {
  return (
    options !== undefined &&
    !t.isFunction(options) &&
    nodesIn(options).some((node) => t.isIdentifier(node) && !/^tags?$/.test(node.name))
  );
}
