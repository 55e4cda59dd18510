// Shows a run in GitHub Actions without a token: as annotations, and in the step summary.
import { randomUUID } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { messageOf } from '../errors.js';
import { repositoryPath } from '../project/paths.js';
import type { Project } from '../project/project.js';
import { diffOf, signs, textOf } from '../report/diff.js';
import { type Finding, findingsOf, journeysOf } from '../report/findings.js';
import type { Report } from '../report/report.js';
import { renderSummary } from '../report/summary.js';
import { oneLine } from '../report/text.js';
import { describeOutcome, explainWhole, replayCommand } from '../report/wording.js';

/** GitHub keeps no more for a job. */
const mostAnnotations = 50;

/** Gives `shown`, the report for the terminal, with what Actions should also print. Elsewhere it changes nothing. */
export function inActions(project: Project, report: Report, shown: string, moreMarkdown = ''): string {
  const { GITHUB_ACTIONS, GITHUB_STEP_SUMMARY } = process.env;
  if (GITHUB_ACTIONS !== 'true') return shown;
  // The report quotes code, which the runner must not read as commands.
  const token = randomUUID();
  const lines = [`::stop-commands::${token}`, shown, `::${token}::`, ...annotationsOf(project, report)];
  try {
    if (GITHUB_STEP_SUMMARY)
      appendFileSync(GITHUB_STEP_SUMMARY, `\n${renderSummary(report)}${moreMarkdown && `\n${moreMarkdown}`}`);
  } catch (error) {
    lines.push(annotation('warning', { title: 'waylay' }, `The step summary cannot be written: ${messageOf(error)}`));
  }
  return lines.join('\n');
}

function annotationsOf(project: Project, report: Report): string[] {
  const { outcome } = report;
  const journeys = journeysOf(report);
  const onLine = (level: string, { mutant, lines }: Finding): string => {
    const title = `${mutant.verdict.kind === 'survived' ? 'Survived' : 'Unreached'}: ${oneLine(mutant.description, 120)}`;
    const diff = diffOf(lines, mutant).map((line) => `${signs[line.kind]} ${textOf(line)}`);
    const message = [...diff, explainWhole(mutant.verdict, journeys), replayCommand(mutant)].join('\n');
    const place = { file: repositoryPath(project, mutant.file), line: String(mutant.location.start.line) };
    return annotation(level, { ...place, title }, message);
  };
  const first = (kind: 'survived' | 'unreached') => findingsOf(report, kind).slice(0, mostAnnotations);
  return [
    ...(outcome.kind === 'untrusted' ? [annotation('error', { title: describeOutcome(report) }, outcome.cause)] : []),
    ...first('survived').map((finding) => onLine('warning', finding)),
    ...first('unreached').map((finding) => onLine('notice', finding)),
  ].slice(0, mostAnnotations);
}

function annotation(level: string, properties: Readonly<Record<string, string>>, message: string): string {
  const pairs = Object.entries(properties).map(
    ([key, value]) => `${key}=${value.replace(/[%\r\n:,]/g, encodeURIComponent)}`,
  );
  return `::${level} ${pairs.join(',')}::${message.replace(/[%\r\n]/g, encodeURIComponent)}`;
}
