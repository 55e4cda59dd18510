// `waylay rules`: the rules that call lines arid.
import { Command } from 'commander';
import { loadRules } from '../../arid/index.js';
import { countMatches } from '../../arid/matches.js';
import { learn, writeLearned } from '../../feedback/learning/learned-rules.js';
import { renderLesson } from '../../feedback/learning/wording.js';
import { openProject } from '../../project/project.js';
import { explainLine } from '../rules/explain.js';
import { renderExplanation, renderRules } from '../rules/terminal.js';

export const command = new Command('rules').description('show the rules that call lines arid, and learn new ones');

command
  .command('list')
  .description('show each rule, and how many lines of the project it matches')
  .action(async () => {
    const project = await openProject();
    const rules = await loadRules(project);
    console.log(renderRules(rules, await countMatches(project, rules)));
  });

command
  .command('learn')
  .description('write the rules and the ranking that the marks teach')
  .option('--dry-run', 'show each rule and every line that it would silence, and write nothing')
  .action(async ({ dryRun = false }: { dryRun?: boolean }) => {
    const project = await openProject();
    const result = await learn(project);
    if (!dryRun) await writeLearned(project, result);
    console.log(renderLesson(result, dryRun));
  });

command
  .command('explain')
  .description('say why a line is arid, or why it is not')
  .argument('<place>', 'FILE:LINE')
  .action(async (place: string) => {
    const project = await openProject();
    const rules = await loadRules(project);
    console.log(renderExplanation(rules, await explainLine(project, rules, place)));
  });
