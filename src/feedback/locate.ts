// Finds the mutant that a user means by an id, the start of one, or a place. It needs no run.
import { WaylayError } from '../base/errors.js';
import { capped, oneLine, printable } from '../base/text.js';
import { readMarks } from '../marks/marks.js';
import { candidatesIn, readSource } from '../marks/sources.js';
import { heldBackWording, type Mutant } from '../model/mutant.js';
import { planPlace } from '../plan/place.js';
import { listAppFiles } from '../project/changes.js';
import type { Project } from '../project/project.js';
import { readReport } from '../report/read.js';
import { describer, type Markable } from './subjects.js';

interface Found {
  readonly mutant: Mutant;
  readonly source: string;
}

const shortestId = 4;

export async function locate(project: Project, given: string): Promise<Markable> {
  const describe = ({ mutant, source }: Found) => describer(project)(mutant, source);
  if (given.includes(':')) return describe(await atPlace(project, given.trim()));
  const prefix = given.trim().toLowerCase();
  if (prefix.length < shortestId || !/^[a-z\d-]+$/.test(prefix)) {
    throw new WaylayError(
      `"${oneLine(given)}" is neither a mutant's id nor a place.`,
      `Give at least ${shortestId} characters of an id, or FILE:LINE.`,
    );
  }
  const fits = ({ mutant }: { mutant: { id: string } }) => mutant.id.startsWith(prefix);
  const marked = readMarks(project).filter(fits);
  const reported = inLastRun(project).filter(fits);
  // Search every file only as a last resort: it is slow, and cannot find a mark whose line is gone.
  const found = marked.length + reported.length > 0 ? reported : await inApp(project, fits);
  const places = new Map([...marked, ...found].map(({ mutant }) => [mutant.id, mutant.file]));
  if (places.size > 1) {
    const choices = capped([...places], 5, ([id, file]) => `${id} (${printable(file)})`);
    throw new WaylayError(`"${prefix}" fits ${places.size} mutants.`, `Choose one: ${choices.join(', ')}.`);
  }
  if (marked[0]) return { subject: marked[0], mark: marked[0] };
  if (found[0]) return describe(found[0]);
  throw new WaylayError(
    `There is no mutant "${prefix}".`,
    'Take an id from `npx waylay list --all`, or give FILE:LINE.',
  );
}

async function atPlace(project: Project, place: string): Promise<Found> {
  const planned = await planPlace(project, place);
  const remedy = '`npx waylay list --all` shows the lines that have one.';
  if ('kind' in planned) {
    throw new WaylayError(`${printable(planned.path)} gets no mutants: ${oneLine(planned.reason)}.`, remedy);
  }
  const mutant = planned.mutants[0] ?? planned.suppressed[0]?.mutant;
  if (mutant) return { mutant, source: planned.source };
  const [account] = planned.lines;
  if (account?.kind === 'held-back') {
    const wording = heldBackWording[account.protects];
    throw new WaylayError(`${printable(place)} is held back: ${wording.reason}.`, wording.remedy);
  }
  const why = account?.kind === 'nothing' ? account.reason : 'the compiler rejects every break of it';
  throw new WaylayError(`${printable(place)} has no mutant: ${why}.`, remedy);
}

function inLastRun(project: Project): Found[] {
  try {
    return readReport(project).files.flatMap(({ source, mutants }) => mutants.map((mutant) => ({ mutant, source })));
  } catch (error) {
    if (error instanceof WaylayError) return [];
    throw error;
  }
}

async function inApp(project: Project, fits: (found: Found) => boolean): Promise<Found[]> {
  return (await listAppFiles(project)).flatMap((path) => {
    const parsed = readSource(project, path);
    return parsed
      ? candidatesIn(parsed)
          .map(({ mutant }) => ({ mutant, source: parsed.source }))
          .filter(fits)
      : [];
  });
}
