// One mutant in the terminal.

import picocolors from 'picocolors';
import { capped, count, numeral, oneLine } from '../base/text.js';
import type { Mutant } from '../model/mutant.js';
import { placeOf } from '../model/mutant.js';
import type { JourneysById } from '../model/report.js';
import type { Survived } from '../model/verdict.js';
import { diffOf, signs } from './diff.js';
import { describeExposure } from './exposure.js';
import type { ShownMutant } from './shown-mutants.js';
import { explainWhole, nameOf, replayCommand, stepName } from './wording.js';

export interface TerminalStyle {
  readonly colour: boolean;
}

export type Paint = ReturnType<typeof picocolors.createColors>;

export function paintFor({ colour }: TerminalStyle): Paint {
  return picocolors.createColors(colour);
}

/** Honours NO_COLOR, FORCE_COLOR and TERM=dumb, as Node does. */
export function terminalStyleOf(stream: Partial<Pick<NodeJS.WriteStream, 'hasColors'>>): TerminalStyle {
  const forced = process.env.FORCE_COLOR;
  return { colour: forced ? !['0', 'false'].includes(forced) : (stream.hasColors?.() ?? false) };
}

export function indent(lines: readonly string[]): string[] {
  return lines.map((line) => line && `  ${line}`);
}

export function headingOf(mutant: Mutant, paint: Paint): string {
  return `${paint.bold(placeOf(mutant))}  ${oneLine(mutant.description)}  ${paint.dim(oneLine(mutant.id))}`;
}

export function diffLines({ mutant, lines }: { mutant: Mutant; lines: readonly string[] }, paint: Paint): string[] {
  const colours = { removed: paint.red, added: paint.green, context: paint.dim, gap: paint.dim };
  return diffOf(lines, mutant).map(({ kind, parts: [lead, changed, tail] }) =>
    colours[kind](`${signs[kind]} ${lead}${changed && paint.bold(changed)}${tail}`.trimEnd()),
  );
}

export function passedLines({ passed }: Survived, journeys: JourneysById, max: number, paint: Paint): string[] {
  const items = capped(passed, max, ({ journey, step }) => {
    return `· ${nameOf(journey, journeys)}${step ? paint.dim(`, at ${stepName(step)}`) : ''}`;
  });
  return [`${count(passed.length, 'journey')} passed over it:`, ...indent(items)];
}

export function survivorLines(shown: ShownMutant, journeys: JourneysById, paint: Paint): string[] {
  const { mutant } = shown;
  return [
    headingOf(mutant, paint),
    ...indent([
      ...diffLines(shown, paint),
      explainWhole(mutant.verdict, journeys),
      ...(mutant.traffic ? [describeExposure(mutant.traffic)] : []),
      ...(mutant.verdict.kind === 'survived' ? passedLines(mutant.verdict, journeys, 3, paint) : []),
      paint.cyan(replayCommand(mutant)),
    ]),
  ];
}

export function title(name: string, total: number, paint: Paint): string {
  return paint.bold(`${name} (${numeral(total)})`);
}

export function paragraphs(blocks: readonly string[][]): string {
  return blocks.flatMap((lines) => (lines.length > 0 ? [lines.join('\n')] : [])).join('\n\n');
}
