// Tells the decorators that decide what an app does from those that only describe it to a framework or a tool.
import * as t from '@babel/types';
import { nameOf } from './code/syntax.js';
import type { NodePath } from './traverse.js';

/** `access` says who may call a route, `input` checks or converts data, and `route` says what the method is called for. */
export type DecoratorRole = 'access' | 'input' | 'response' | 'route' | 'parameter';

/** Their compilers read decorators as text, or the decorators only write documentation or a database's schema. */
const DESCRIBING_PACKAGE =
  /^(@angular\/|@stencil\/|@nestjs\/(swagger|mongoose|typeorm|sequelize)|typeorm|@mikro-orm\/|sequelize-typescript|tsoa|@tsoa\/)/;
const VALIDATING_PACKAGE = /^(@nestjs\/)?class-(validator|transformer|sanitizer)(\/|$)/;
const ROUTING_PACKAGE = /^(@nestjs\/|routing-controllers|type-graphql|@tsed\/)/;

const ACCESS_WORD =
  /^(Guards?|Roles?|Permissions?|Auth|Authenticated?|Authorized?|Public|Polic(y|ies)|Scopes?|Admin|Requires?|Allow|Protected|Secured|Abilit(y|ies)|Throttle|Limit|Acl|Access|Owner)$/i;
const INPUT = /^(UsePipes|(Is|Valid)[A-Z]\w*|\w*(Validat|Transform|Sanitiz|Trim)\w*|Optional)$/;
const RESPONSE =
  /^(Use(Interceptors|Filters|Before|After|Middleware)|HttpCode|Header|Redirect|Render|SetMetadata|Serialize\w*|Transaction(al)?)$/;
const ROUTE =
  /^(Get|Post|Put|Patch|Delete|All|Sse|Query|Mutation|Subscription|SubscribeMessage|(Message|Event)Pattern|OnEvent|Process|ResolveField|FieldResolver|Version)$/;
/** Of an ORM's decorators, only these run code. */
const ENTITY_HOOK = /^(Before|After)(Insert|Create|Update|Load)$/;
const PARAMETER = /^(Body|Param|Query|Args|Payload|MessageBody|UploadedFiles?)$/;

export function decoratorRole(decorator: NodePath<t.Decorator>): DecoratorRole | undefined {
  const { name, from } = originOf(decorator);
  if (ENTITY_HOOK.test(name)) return 'input';
  if (name === 'HostListener') return 'route';
  if (DESCRIBING_PACKAGE.test(from) || /^Api(?!Key)[A-Z]|^Inject/.test(name)) return undefined;
  const holder = decorator.parentPath;
  const isOnParameter = holder.listKey === 'params' || holder.parentPath?.listKey === 'params';
  if (isOnParameter) return ROUTING_PACKAGE.test(from) && PARAMETER.test(name) ? 'parameter' : undefined;
  if (VALIDATING_PACKAGE.test(from)) return name === 'ValidatorConstraint' ? undefined : 'input';
  if (name.split(/(?<=[a-z])(?=[A-Z])/).some((word) => ACCESS_WORD.test(word))) return 'access';
  if (INPUT.test(name) || isOwnValidator(decorator, from)) return 'input';
  if (RESPONSE.test(name)) return 'response';
  return ROUTING_PACKAGE.test(from) && ROUTE.test(name) ? 'route' : undefined;
}

/** It is on a field, and comes from a file such as `./validators`, or is the project's own and stands among validators. */
function isOwnValidator(decorator: NodePath<t.Decorator>, from: string): boolean {
  if (!decorator.parentPath.isClassProperty()) return false;
  const beside = decorator.parentPath.get('decorators') as NodePath<t.Decorator>[];
  const isOwn = /^(\.|[@~#]\/|src\/)/.test(from) && !/Api|Doc|Swagger|Column/.test(nameOf(decorator.node.expression));
  return /validat/i.test(from) || (isOwn && beside.some((one) => VALIDATING_PACKAGE.test(originOf(one).from)));
}

/** The decorator's name as its package exports it, and that package. */
function originOf({ node: { expression }, scope }: NodePath<t.Decorator>): { name: string; from: string } {
  const callee = t.isCallExpression(expression) ? expression.callee : expression;
  const root = t.isMemberExpression(callee) ? callee.object : callee;
  const specifier = t.isIdentifier(root) ? scope.getBinding(root.name)?.path : undefined;
  return {
    name: nameOf(root === callee && specifier?.isImportSpecifier() ? specifier.node.imported : callee),
    from: t.isImportDeclaration(specifier?.parent) ? specifier.parent.source.value : '',
  };
}
