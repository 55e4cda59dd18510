// Shows a run in GitHub Actions without a token: as annotations, and in the step summary.
import { appendFileSync } from 'node:fs';
import { messageOf } from '../base/errors.js';
import { oneLine } from '../base/text.js';
import type { Report } from '../model/report.js';
import { journeysOf } from '../model/report.js';
import { repositoryPath } from '../project/paths.js';
import type { Project } from '../project/project.js';
import { diffOf, signs, textOf } from '../report/diff.js';
import { holesToShow } from '../report/holes.js';
import { describeOutcome, describeSurvival, isUnsettled } from '../report/outcome.js';
import { mutantsToShow, type ShownMutant } from '../report/shown-mutants.js';
import { renderSummary } from '../report/summary.js';
import { explainWhole, replayCommand } from '../report/wording.js';
import { annotation, isInActions, issueCommands } from './workflow-commands.js';

/** Of each level, a step shows no more. The step summary lists the rest. */
const mostOfALevel = 10;

/** Outside GitHub Actions it does nothing. */
export function reportToActions(project: Project, report: Report, moreMarkdown = ''): void {
  if (!isInActions()) return;
  const summary = process.env.GITHUB_STEP_SUMMARY;
  try {
    if (summary) appendFileSync(summary, `\n${renderSummary(report)}${moreMarkdown && `\n${moreMarkdown}`}`);
  } catch (error) {
    console.error(`waylay: the step summary cannot be written: ${messageOf(error)}`);
  }
  issueCommands(annotationsOf(project, report));
}

export function annotationsOf(project: Project, report: Report): string[] {
  const { outcome } = report;
  const journeys = journeysOf(report);
  const onLine = (level: string, { mutant, lines }: ShownMutant): string => {
    const title = `${mutant.verdict.kind === 'survived' ? 'Survived' : 'Unreached'}: ${oneLine(mutant.description, 120)}`;
    const diff = diffOf(lines, mutant).map((line) => `${signs[line.kind]} ${textOf(line)}`);
    const meaning = mutant.verdict.kind === 'survived' ? [describeSurvival(report)] : [];
    const message = [...diff, explainWhole(mutant.verdict, journeys), ...meaning, replayCommand(mutant)].join('\n');
    const place = { file: repositoryPath(project, mutant.file), line: String(mutant.location.start.line) };
    return annotation(level, { ...place, title }, message);
  };
  const warnings = [
    ...(isUnsettled(report) ? [annotation('warning', { title: 'waylay' }, describeOutcome(report))] : []),
    ...holesToShow(report)
      .slice(0, mostOfALevel)
      .map(([shown]) => onLine('warning', shown)),
  ];
  return [
    ...(outcome.kind === 'untrusted' ? [annotation('error', { title: describeOutcome(report) }, outcome.cause)] : []),
    ...warnings.slice(0, mostOfALevel),
    ...mutantsToShow(report, 'unreached')
      .slice(0, mostOfALevel)
      .map((shown) => onLine('notice', shown)),
  ];
}
