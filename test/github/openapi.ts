// Holds each request and answer to GitHub's published OpenAPI description, which bench/setup/github.mjs fetches.
import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';

export interface Exchange {
  /** As the description writes it, such as `GET /user`. */
  readonly route: string;
  readonly query: Readonly<Record<string, string>>;
  readonly sent: unknown;
  readonly status: number;
  readonly body: unknown;
}

const file = new URL('../../node_modules/.cache/waylay-tests/api.github.com.json', import.meta.url);
const description = JSON.parse(readFileSync(file, 'utf8'));
const ajv = new Ajv({ strict: false, validateFormats: false });
/** Any route can give these, and the description lists them for only some. */
const general = [401, 403, 404, 429, 502];

export function departuresOf({ route, query, sent, status, body }: Exchange): string[] {
  const [method = '', path = ''] = route.split(' ');
  const operation = description.paths[path]?.[method.toLowerCase()];
  if (!operation) return general.includes(status) && !route.includes('{') ? [] : [`${route} is not described`];
  const parameters = (operation.parameters ?? []).map(resolve).map(({ name }: { name: string }) => name);
  const response = operation.responses[status];
  return [
    ...Object.keys(query).flatMap((name) => (parameters.includes(name) ? [] : `takes no "${name}"`)),
    ...(sent ? faultsOf(operation.requestBody, sent, true) : []),
    ...(response ? faultsOf(response, body, false) : general.includes(status) ? [] : [`never answers ${status}`]),
  ].map((fault) => `${route}: ${fault}`);
}

function resolve(node: { $ref?: string }) {
  return node.$ref
    ? node.$ref
        .split('/')
        .slice(1)
        .reduce((within, key) => within[key], description)
    : node;
}

/** No field may be invented. An answer may leave out those that waylay does not read. */
function faultsOf(message: object, value: unknown, whole: boolean): string[] {
  const schema = narrowed(resolve(message).content['application/json'].schema, [value], whole);
  return ajv.validate(schema, value) ? [] : [ajv.errorsText()];
}

/** The schema, as far down as `values` go, since the whole of a pull request's is very large. */
function narrowed(node: object, values: readonly unknown[], whole: boolean): object {
  const { properties, items, required, nullable, type, enum: choices, anyOf, oneOf = anyOf } = resolve(node);
  const fields = values.flatMap((value) => Object.entries(value ?? {}));
  const under = (key: string) => fields.flatMap(([name, value]) => (name === key ? [value] : []));
  const used = Object.keys(properties ?? {}).filter((key) => under(key).length > 0);
  return {
    ...(type && { type, nullable }),
    enum: choices,
    anyOf: oneOf?.map((one: object) => narrowed(one, values, whole)),
    items: items && narrowed(items, values.flat(), whole),
    required: whole ? required : undefined,
    ...(properties && {
      properties: Object.fromEntries(used.map((key) => [key, narrowed(properties[key], under(key), whole)])),
      additionalProperties: false,
    }),
  };
}
