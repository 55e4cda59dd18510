// Compares the recordings of one journey on two versions of the app. What varies within a version is masked.
import type { Difference } from '../model/difference.js';
import { align, type Pair } from './align.js';
import type { Fact } from './fact.js';
import { type Finding, findingsOf, type WeighedSighting } from './findings.js';
import { changeBetween, shown } from './mask.js';
import { changedPairs } from './page-facts.js';
import { byTelling } from './ranking.js';
import type { Recording, Recordings } from './recording.js';
import { SteadyView } from './steady-view.js';
import { type View, type Views, viewsOf } from './views.js';

const namesADuration = /took|elapsed|[dD]uration|uptime|latency|response-?[tT]ime|timing|(?:^m|_m|M)s$/;

/** Compares every journey that the first attempt of each side has recorded. Of equal findings, the earlier comes first. */
export function compareAll(without: readonly Recordings[], withIt: readonly Recordings[]): Finding[] {
  const ids = [...(withIt[0]?.keys() ?? [])].filter((id) => without[0]?.has(id));
  const of = (id: string, attempts: readonly Recordings[]): Recording[] => attempts.flatMap((one) => one.get(id) ?? []);
  return ids
    .flatMap((id) => compare(of(id, without), of(id, withIt)))
    .sort((a, b) => byTelling(a.difference, b.difference));
}

/** The first of each side are compared, and the others show what is noise. The most telling findings come first. */
export function compare(without: readonly Recording[], withIt: readonly Recording[]): Finding[] {
  const recordings = [...without, ...withIt];
  const views = viewsOf(recordings);
  const [a, b] = [without[0], withIt[0]];
  if (!a || !b) return [];
  const keys = new Set([0, without.length].flatMap((index) => [...(views[index] as Views).keys()]));

  const sightings = [...keys].flatMap((key): WeighedSighting[] => {
    const found = views.map((one) => one.get(key));
    const view = (found[0] ?? found[without.length]) as View;
    const known = found.map(
      (one, index) => one ?? (showsAbsence(recordings[index] as Recording, view) ? absent(view) : undefined),
    );
    const [[viewA, ...othersA], [viewB, ...othersB]] = [known.slice(0, without.length), known.slice(without.length)];
    if (!viewA || !viewB || viewA.text === viewB.text) return [];
    const notBusy = (some: (View | undefined)[]): View[] => some.flatMap((one) => (one && !one.busy ? one : []));
    const isUnproven = Boolean(viewA.busy || viewB.busy) || notBusy(othersA).length === 0;
    const changes = changesBetween(steady(viewA, notBusy(othersA)), steady(viewB, notBusy(othersB)));
    const isOneSided = !found[0] || !found[without.length];
    // Of what only one side has, the first fact says enough.
    const told = isOneSided ? changes.slice(0, 1) : changes;
    const isAtRest = Boolean(viewA.page?.atRest && viewB.page?.atRest);
    return told.map((change) => ({ ...change, view, recording: found[0] ? a : b, isUnproven, isOneSided, isAtRest }));
  });
  return findingsOf(sightings, a, b);
}

/** A page that is missing was not read. Anything else was not there, if the recording is whole. */
function showsAbsence({ passed, truncated, hasRows }: Recording, { where }: View): boolean {
  return passed && !truncated && (where === 'rows' ? Boolean(hasRows) : where === 'response' || where === 'output');
}

function absent({ where, subject, step }: View): View {
  return { where, subject, step, text: '', facts: () => [] };
}

function steady(view: View, others: readonly View[]): SteadyView {
  const unlike = others.filter(({ text }) => text !== view.text);
  return new SteadyView(
    view.facts(),
    unlike.map((other) => other.facts()),
  );
}

type FactChange = Pick<Difference, 'path' | 'without' | 'with'> & Pick<WeighedSighting, 'isRandom' | 'isChancy'>;

function changesBetween(viewA: SteadyView, viewB: SteadyView): FactChange[] {
  function changeOf([a, b]: Pair): FactChange | undefined {
    if ((a && viewA.comesAndGoes(a)) || (b && viewB.comesAndGoes(b))) return undefined;
    if ((b && viewA.mayHave(b, !a)) || (a && viewB.mayHave(a, !b))) return undefined;
    const path = a ? viewA.pathOf(a) : viewB.pathOf(b as Fact);
    if (!a || !b) return { path, without: a && shown(viewA.masked(a)), with: b && shown(viewB.masked(b)) };
    if (viewA.samplesOf(a).includes(b.value) || viewB.samplesOf(b).includes(a.value)) return undefined;
    const change = changeBetween(viewA.masked(a), viewB.masked(b));
    return change && { path, ...change, isChancy: change.isChancy || namesADuration.test(a.path.at(-1) ?? '') };
  }
  return changedPairs(align(viewA.facts, viewB.facts)).flatMap((pair) => changeOf(pair) ?? []);
}
