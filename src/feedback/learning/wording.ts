// What was learned, in words, for the terminal and the review page. They are printable, but not escaped for HTML.
import { capped, count, numeral, oneLine, percent, printable } from '../../base/text.js';
import { describeTrait } from '../../marks/trait.js';
import { changesAnything, type LearnedRule, type LearnedRules, limits } from './learned-rules.js';

const mostLines = 20;

export function describeRule({ trait, support, spared, lines }: LearnedRule): string {
  const narrowed = spared.length > 0 ? `, narrowed for ${count(spared.length, 'productive mark')}` : '';
  const from = `from ${count(support.length, 'mark')}${narrowed}`;
  return `Silences ${oneLine(describeTrait(trait), 300)}: ${count(lines.length, 'line')}, ${from}.`;
}

export function warningsOf({ rules, refused, clashes, mutants }: LearnedRules): string[] {
  const ids = (all: readonly string[]) => capped(all, 5, String).join(', ');
  return [
    ...refused.map(
      ({ trait, lines }) =>
        `Refused a rule for ${oneLine(describeTrait(trait), 300)}: it would silence ${numeral(lines.length)} of the ` +
        `project's ${count(mutants, 'mutant')}, which is over ${percent(limits.share)} and over ${limits.mutants}. ` +
        'If that is meant, write the rule by hand.',
    ),
    ...rules
      .filter(({ kills }) => kills.length > 0)
      .map(
        ({ rule, kills }) =>
          `${rule.id} covers ${count(kills.length, 'recorded kill')} (${ids(kills)}), so a journey does check such ` +
          'code. Mark one productive to narrow the rule.',
      ),
    ...clashes.map(
      ({ rule, marks }) =>
        `${printable(rule.file)} matches ${count(marks.length, 'productive mark')} ` +
        `(${ids(marks.map(({ mutant }) => mutant.id))}). The marks win on their own lines; narrow the rule by hand.`,
    ),
  ];
}

export function notesOf({ retired, leftAlone, shifts, unexplained }: LearnedRules): string[] {
  return [
    ...retired.map(({ id }) => `Retired ${id}: the marks no longer bear it out as it is.`),
    ...leftAlone.map(({ file }) => `Left alone, as it was edited by hand or turned off: ${printable(file)}`),
    ...shifts.map(
      ({ operator, tiers, productive, unproductive }) =>
        `Ranks ${operator} ${count(Math.abs(tiers), 'tier')} ${tiers > 0 ? 'higher' : 'lower'}: ` +
        `${productive} productive, ${unproductive} unproductive.`,
    ),
    ...(unexplained > 0 ? [`No rule explains ${count(unexplained, 'unproductive mark')} yet.`] : []),
  ];
}

/** A dry run shows each file, and every line. */
export function renderLesson(result: LearnedRules, dryRun: boolean): string {
  const titles = { new: 'New rule', changed: 'Changed rule', unchanged: 'Unchanged rule' };
  const rules = result.rules.map((learned) => {
    const { rule, status, text, lines } = learned;
    const places = capped(lines, dryRun ? Infinity : mostLines, ({ file, line, code, partly }) => {
      return `${printable(file)}:${line}  ${oneLine(code, 100)}${partly ? '  (keeps another mutant)' : ''}`;
    });
    const file = dryRun ? text.trimEnd().split('\n').slice(1) : [];
    const details = [rule.file, ...file.map((line) => `│ ${printable(line)}`), describeRule(learned), ...places];
    return [`${titles[status]} ${rule.id}`, ...(status === 'unchanged' && !dryRun ? [] : details)].join('\n  ');
  });
  const warnings = warningsOf(result).map((warning) => `Warning: ${warning}`);
  return [...rules, notesOf(result).join('\n'), warnings.join('\n'), ending(result, dryRun)]
    .filter(Boolean)
    .join('\n\n');
}

function ending(result: LearnedRules, dryRun: boolean): string {
  const learned = `${count(result.rules.length, 'rule')} from ${count(result.marks, 'mark')}.`;
  if (changesAnything(result)) return `${learned} ${dryRun ? 'A dry run: nothing was written.' : 'Commit .waylay/.'}`;
  if (result.marks > 0) return `${learned} Nothing changes.`;
  return 'There are no marks to learn from. Make some with `npx waylay review` or `npx waylay mark`.';
}
