// The format of a rule file. Built-in, project and learned rules all have it.
import { z } from 'zod';
import { operators } from '../../operators/index.js';
import { messageOf } from '../base/errors.js';
import { compileNames } from './names.js';
import { parseShape } from './shapes.js';

export const RULE_FORMAT_VERSION = 1;

const text = z.string().trim().min(1).max(10_000);
const oneOrMany = <T extends z.ZodType>(item: T) =>
  z.preprocess((value) => (Array.isArray(value) ? value : [value]), z.array(item).min(1));

/** Text that `compile` must accept. It stays text, so that a rule can be written back as it was read. */
const compilable = (compile: (source: string) => unknown) =>
  text.superRefine((source, context) => {
    try {
      compile(source);
    } catch (error) {
      context.addIssue({ code: 'custom', message: messageOf(error) });
    }
  });

const names = oneOrMany(compilable((name) => compileNames([name])));
const regex = compilable((source) => new RegExp(source));
const unicodeRegex = compilable((source) => new RegExp(source, 'u'));

const selectors = {
  /** A call, construction or tagged template of these names, arguments included. */
  call: names,
  /** A condition made only of these names, but not the code behind it. */
  guard: names,
  /** What is given to a property of this name, in an object, a class or an assignment. */
  property: names,
  /** What is given to a variable or parameter of this name. */
  variable: names,
  /** A function, a method or a computed value of this name that has no side effect. */
  function: names,
  /** A JSX attribute. */
  attribute: names,
  /** A JSX element that no condition chooses, and that has no handler and no computed content. */
  element: names,
  /** A value that is read from these names, with any fixed text that stands in for it. */
  read: names,
  /** A string with no values in it that matches. */
  text: unicodeRegex,
  /** Text in markup that matches. */
  content: unicodeRegex,
  /** One argument, from 1, or any argument of the calls that `of` names. */
  argument: z.union([z.int().min(1), z.literal('any')], 'must be a number from 1, or "any"'),
  /** A shape of code, with placeholders. */
  code: compilable(parseShape),
  /** Code that declares a value to have this type. */
  type: names,
  /** The whole of each file that these globs match. */
  file: oneOrMany(text),
  /** The whole of each file whose opening comments match. */
  header: regex,
};

const qualifiers = {
  except: names,
  /** The call that takes the argument or the options, or the receiver of the property. */
  of: names,
  /** What each placeholder of `code` must be bound to. */
  where: z.record(z.string(), names),
  holds: z.enum([
    'constant',
    'number',
    'literal',
    'text',
    'message',
    'function',
    'equality',
    'now',
    'unused',
    'object',
    'wording',
    'words',
    'component',
    'diagnostic',
    'picture',
    'busy',
  ]),
  /** The property is in a table that the code spells out, and is not given to a call or returned. */
  within: z.literal('table'),
  /** An `element` matches even where a condition chooses it, and a condition that picks only such elements does too. */
  chosen: z.literal(true),
  /** The opening tag of an `element` must match. */
  tag: regex,
  /** A `text` may have values in it, which are read as they are spelt. A `chosen` element may be given data. */
  filled: z.literal(true),
  /** A `function` may have side effects. */
  acts: z.literal(true),
  /** This argument, or each callback, is app code that the call only wraps. */
  wraps: z.enum(['first', 'last', 'callbacks', 'functions']),
  /** The code of the `function`, or of the callee where the project defines it, must match. */
  body: regex,
  /** Decisions inside the match that match this are not arid. */
  keep: regex,
  /** The match counts only in code that runs as a view is taken down. */
  during: z.literal('teardown'),
  /** The match makes the block around it arid, or else nothing that starts on another line. */
  covers: z.enum(['block', 'line']),
  /** False keeps the conditions that choose the match, and the values that go into it, from being arid with it. */
  spreads: z.literal(false),
};

const selectorKeys = Object.keys(selectors) as (keyof typeof selectors)[];

const patternSchema = z
  .strictObject({ ...selectors, ...qualifiers })
  .partial()
  .superRefine((pattern, context) => {
    const refuse = (message: string) => context.addIssue({ code: 'custom', message });
    if (selectorKeys.filter((key) => key in pattern).length !== 1)
      refuse(`needs exactly one of ${selectorKeys.join(', ')}`);
    if (pattern.argument && !pattern.of) refuse('"argument" needs "of", to name the call');
    for (const placeholder of Object.keys(pattern.where ?? {})) {
      if (!pattern.code?.includes(placeholder) || !placeholder.startsWith('$'))
        refuse(`"${placeholder}" is not a placeholder of "code"`);
    }
  });

const ruleSchema = z.strictObject({
  id: text.regex(/^[\w@][\w@./-]*$/, 'may hold only letters, digits and . / _ - @'),
  reason: text,
  pattern: oneOrMany(patternSchema),
  /** Globs of the files that the rule is for. One that starts with `!` takes files away. */
  paths: oneOrMany(text).optional(),
  /** The rule is not for files whose text matches. */
  exceptFilesWith: oneOrMany(regex).optional(),
  operators: oneOrMany(z.enum(operators.map(({ name }) => name))).optional(),
  examples: z.array(text).default([]),
  nearMisses: z.array(text).default([]),
  /** The ids of the marks that the rule was learned from. */
  marks: z.array(text).default([]),
});

export const ruleFileSchema = z.strictObject({
  version: z.literal(RULE_FORMAT_VERSION, `must be ${RULE_FORMAT_VERSION}, the format that this waylay reads`),
  rules: z.array(ruleSchema),
});

export const ruleFileKeys = [ruleFileSchema, ruleSchema, patternSchema].flatMap(({ shape }) => Object.keys(shape));

export type Pattern = z.output<typeof patternSchema>;

export type Rule = z.output<typeof ruleSchema> & {
  readonly source: 'built-in' | 'project' | 'learned';
  readonly file: string;
  readonly line: number;
};
