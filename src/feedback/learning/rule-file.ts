// The file of a learned rule. Its first line holds a checksum, by which a person's edit is known.
import { createHash } from 'node:crypto';
import { Document, isScalar, isSeq } from 'yaml';
import { RULE_FORMAT_VERSION } from '../../arid/rule.js';
import { clip, oneLine } from '../../base/text.js';
import type { Proposal } from './proposals.js';

const heading = '# Written by `waylay rules learn`, which leaves this file alone once you edit it. Checksum: ';
const mostReasons = 3;

export function renderRuleFile({ rule, support, spared }: Proposal): string {
  const marks = support.map(({ mark }) => mark).sort((a, b) => (a.mutant.id < b.mutant.id ? -1 : 1));
  const reasons = [...new Set(marks.flatMap(({ reason }) => oneLine(reason ?? '') || []))].slice(0, mostReasons);
  const written = {
    id: rule.id,
    reason: reasons.join(' / ') || clip(rule.reason, 300),
    pattern: withoutListsOfOne(rule.pattern),
    paths: rule.paths,
    marks: marks.map(({ mutant }) => mutant.id),
  };
  const document = new Document({ version: RULE_FORMAT_VERSION, rules: [written] }, { aliasDuplicateObjects: false });
  const listed = document.getIn(['rules', 0, 'marks']);
  for (const [index, { mutant, code }] of marks.entries()) {
    const item = isSeq(listed) && listed.items[index];
    if (isScalar(item)) item.comment = ` ${oneLine(`${mutant.file}: ${code}`, 120)}`;
  }
  const sparedIds = spared.map(({ mark }) => mark.mutant.id).sort();
  const note = sparedIds.length > 0 ? `# Narrowed to spare the productive marks ${sparedIds.join(', ')}.\n` : '';
  const body = note + document.toString({ lineWidth: 0 });
  return `${heading}${checksumOf(body)}\n${body}`;
}

export function isUnedited(text: string): boolean {
  const [first, ...rest] = text.split(/\r?\n/);
  return first === `${heading}${checksumOf(rest.join('\n'))}`;
}

function checksumOf(body: string): string {
  return createHash('sha256').update(body).digest('hex').slice(0, 12);
}

function withoutListsOfOne(value: unknown): unknown {
  if (Array.isArray(value)) return value.length === 1 ? withoutListsOfOne(value[0]) : value.map(withoutListsOfOne);
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, withoutListsOfOne(inner)]));
}
