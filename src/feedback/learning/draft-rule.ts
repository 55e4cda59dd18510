// Turns a trait into a rule.

import { createHash } from 'node:crypto';
import { applyRules, type Rules } from '../../arid/index.js';
import { RULE_FORMAT_VERSION, type Rule, ruleFileSchema } from '../../arid/rule.js';
import { builtInRules } from '../../arid/rule-files.js';
import { describeTrait, keyOf, type Trait } from '../../marks/trait.js';
import type { Project } from '../../project/project.js';
import { patternsOf } from './trait-patterns.js';

/** Keeps a rule from the code that only chooses, holds or feeds its match. */
const confined = { spreads: false, covers: 'line' } as const;

/** Its id and file depend on the trait alone. Undefined if the rule format cannot say the trait. */
export function draftRule(trait: Trait, { spreads }: { spreads: boolean }): Rule | undefined {
  const name = `${slugOf(trait)}-${createHash('sha256').update(keyOf(trait)).digest('hex').slice(0, 6)}`;
  const reason = `Reviewers found ${describeTrait(trait)} unproductive.`;
  const pattern = patternsOf(trait).map((one) => (spreads || one.file ? one : { ...one, ...confined }));
  const rules = [{ id: `learned/${name}`, reason, pattern }];
  const rule = ruleFileSchema.safeParse({ version: RULE_FORMAT_VERSION, rules }).data?.rules[0];
  return rule && { ...rule, source: 'learned', file: `.waylay/suppressions/learned-${name}.yaml`, line: 1 };
}

function slugOf({ kind, name }: Trait): string {
  const spoken = name.replace(/\$[A-Z_]+|\.[cm]?[jt]sx?#/g, ' ').match(/[a-z\d]+/gi) ?? [kind];
  return spoken.slice(-2).join('-').toLowerCase().slice(0, 40);
}

/** For trying drafts by themselves. Logging comes along, since a callback that only logs holds no work to spare. */
export function applyDrafts(project: Project, drafts: readonly Rule[]): Rules {
  return applyRules(project, [...drafts, ...builtInRules().filter(({ id }) => id.startsWith('logging/'))]);
}
