// waylay's jobs have no matrix and no inputs, so a job that is copied gets one fixed value for each.
import { z } from 'zod';

const record = z.record(z.string(), z.unknown()).catch({});

/** `triggers` is the workflow's `on`. An expression that cannot be filled in is left as it is. */
export function withFixedValues(job: unknown, triggers: unknown): unknown {
  const { include, exclude: _, ...axes } = record.parse(at(job, 'strategy.matrix'));
  const inputs = ['workflow_dispatch', 'workflow_call'].flatMap((on) => entriesOf(at(triggers, `${on}.inputs`)));
  const contexts = {
    matrix: { ...record.parse(at(include, '0')), ...mapValues(axes, chooseFrom) },
    inputs: Object.fromEntries(inputs.map(([name, input]) => [name, at(input, 'default')])),
  };
  const lookUp = (name: string): unknown => at(contexts, name);
  const asLiteral = (name: string): string => {
    const value = lookUp(name);
    return typeof value === 'string' ? `'${value.replaceAll("'", "''")}'` : String(value ?? name);
  };
  const inExpression = (text: string): string => text.replace(/(?<![.\w])(matrix|inputs)(\.[\w-]+)+/g, asLiteral);

  function fill(value: unknown, key = ''): unknown {
    if (Array.isArray(value)) return value.map((item) => fill(item));
    if (typeof value === 'object' && value !== null) return mapValues(value, fill);
    if (typeof value !== 'string') return value;
    if (key === 'if') return decided(inExpression(value));
    return value.replace(/\$\{\{(.*?)\}\}/g, (whole, inner: string) =>
      String(lookUp(inner.trim()) ?? inExpression(whole)),
    );
  }
  return fill(job);
}

/** A comparison of two fixed values becomes `false`, or no condition at all. */
function decided(condition: string): string | false | undefined {
  const [, left, operator, right] =
    condition.match(/^(?:\$\{\{)?\s*('[^']*'|\d+) *([=!]=) *('[^']*'|\d+)\s*(?:\}\})?$/) ?? [];
  if (!operator) return condition;
  const isEqual = left?.replaceAll("'", '').toLowerCase() === right?.replaceAll("'", '').toLowerCase();
  return isEqual === (operator === '==') ? undefined : false;
}

/** Linux among systems, the highest among versions, and otherwise the first. */
function chooseFrom(axis: unknown): unknown {
  if (!Array.isArray(axis)) return undefined;
  const versions = axis.filter((value) => /^\d/.test(String(value)));
  const highest = versions.sort((a, b) => String(b).localeCompare(String(a), 'en', { numeric: true }))[0];
  return axis.find((value) => /ubuntu|linux/.test(String(value))) ?? highest ?? axis[0];
}

function at(value: unknown, path: string): unknown {
  return path.split('.').reduce((within, key) => new Map(entriesOf(within)).get(key), value);
}

function entriesOf(value: unknown): [string, unknown][] {
  return typeof value === 'object' && value !== null ? Object.entries(value) : [];
}

function mapValues(object: object, change: (value: unknown, key: string) => unknown): Record<string, unknown> {
  return Object.fromEntries(entriesOf(object).map(([key, value]) => [key, change(value, key)]));
}
