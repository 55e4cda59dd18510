// `waylay mark`: a reviewer's word on a mutant.
import { Command, InvalidArgumentError } from 'commander';
import { locate } from '../../feedback/locate.js';
import { renderMarking } from '../../feedback/terminal.js';
import { markOf, maxReasonLength, type Word, words } from '../../marks/mark.js';
import { replaceMark } from '../../marks/marks.js';
import { openProject } from '../../project/project.js';
import { oneOf } from '../options.js';

function shortText(text: string): string {
  if (text.length <= maxReasonLength) return text;
  throw new InvalidArgumentError(`Keep it within ${maxReasonLength} characters.`);
}

export const command = new Command('mark')
  .description('say whether a mutant is worth showing')
  .argument('<mutant>', 'a mutant id, the start of one, or FILE:LINE')
  .argument('<word>', 'productive, unproductive, or withdraw to take a mark back', oneOf([...words, 'withdraw']))
  .option('--reason <text>', 'why, for those who read the mark or the rule that it teaches', shortText)
  .action(async (given: string, word: Word | 'withdraw', { reason }: { reason?: string }) => {
    const project = await openProject();
    const { subject, mark: earlier } = await locate(project, given);
    const kept = earlier?.word === word ? earlier.reason : undefined;
    const later = word === 'withdraw' ? undefined : markOf(subject, { word, reason: reason ?? kept });
    await replaceMark(project, earlier, later);
    console.log(renderMarking(subject, earlier, later));
  });
