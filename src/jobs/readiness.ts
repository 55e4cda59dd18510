// The job of `doctor --readiness`: how far can this suite be trusted to gate changes?
import { WaylayError } from '../base/errors.js';
import { withEngine } from '../engine/engine.js';
import { isCovered } from '../graph/graph.js';
import { graphOf, recorded, recordSuite } from '../graph/survey.js';
import { readLedger } from '../ledger/ledger.js';
import * as ofAudit from '../readiness/audit-points.js';
import { enforcesEvidence, findCiCalls, guardsVerifier } from '../readiness/ci.js';
import * as ofGraph from '../readiness/graph-points.js';
import { type Finding, failed, isFinding, notMeasured, type Point } from '../readiness/point.js';
import * as ofRuns from '../readiness/run-points.js';
import { currentAudit, currentGraph, lastWarnings } from '../readiness/stored.js';
import { setupJourneysOf } from '../runners/dependencies.js';
import { sourceDigestOf } from '../scale/source.js';
import { type Session, withSession } from '../session/session.js';
import { readSessionTraffic } from '../session/traffic.js';
import type { DoctorOptions } from './doctor.js';

/** Runs the suite twice, unless `suite` is false. It writes no report. */
export function readiness(options: DoctorOptions): Promise<Point[]> {
  return withSession({ ...options, logName: 'readiness.log' }, async (session) => {
    const { project } = session;
    const { suites } = session.engineContext();
    const source = await sourceDigestOf(project);
    const audit = currentAudit(project, source);
    const stored = currentGraph(project, source);
    const traffic = stored ? undefined : await readSessionTraffic(session);
    const runs =
      options.suite === false
        ? notMeasured('The suite was not run.', 'Leave out --no-suite.')
        : await runTwice(session);
    const noRuns =
      isFinding(runs) && runs.status === 'failed'
        ? notMeasured('The suite could not be run.', 'See the first point.')
        : runs;
    const made = stored ?? (isFinding(runs) ? undefined : await graphOf(project, runs[0], traffic));
    const graph = made?.screens.some(isCovered)
      ? made
      : notMeasured('There is no current graph with a screen in it.', 'Run `npx waylay graph`.');
    const { kills } = readLedger(project);
    const calls = findCiCalls(project);

    const findings = {
      'One command brings the stack up and resets it': on(runs, (both) => ofRuns.startsAndResets(both, project.config)),
      'Journeys cover the graph': on(graph, ofGraph.coversGraph),
      'Journeys cover the traffic': on(graph, ofGraph.coversTraffic),
      'The same commit gives the same recordings twice': on(noRuns, ofRuns.recordsTheSame),
      'Every journey asserts': on(audit, ofAudit.asserts),
      'No journey passes on a blank app': on(audit, ofAudit.failsOnBlank),
      'Each journey has a kill in the ledger': on(noRuns, ([{ runs: all }]) => {
        const setups = setupJourneysOf(all.map(({ journey }) => journey));
        const journeys = all.flatMap(({ journey, status }) =>
          status === 'passed' && !setups.has(journey.id) ? journey : [],
        );
        return ofAudit.killInLedger(journeys, kills);
      }),
      'Suite mutants are noticed': on(audit, ofAudit.noticesSuiteMutants),
      "The verifier is out of the change's reach": guardsVerifier(calls),
      'Infrastructure failures are kept apart': on(noRuns, (both) => ofRuns.keepsInfrastructureApart(both, suites)),
      'Drift is measured': on(graph, ofGraph.measuresDrift),
      'No score is suspect': on(audit, (found) => ofAudit.hasSoundScore(found, lastWarnings(project))),
      'CI enforces evidence': enforcesEvidence(calls),
    };
    return Object.entries(findings).map(([title, finding]) => ({ title, ...finding }));
  });
}

/** Where there is nothing to measure, a finding stands in its place and says why. */
function on<T extends object>(basis: T | Finding, measure: (basis: T) => Finding): Finding {
  return isFinding(basis) ? basis : measure(basis);
}

function runTwice(session: Session): Promise<ofRuns.TwoRuns | Finding> {
  return withEngine(session.engineContext(), {}, async (engine) => {
    const attempt = await recordSuite(engine);
    session.onProgress({ kind: 'phase', message: 'Running the suite again, on a new twin' });
    return [
      attempt,
      attempt.startFailure ? attempt : await engine.run({ journeys: 'all', start: 'cold', ...recorded }),
    ] as const;
  }).catch((error) => {
    if (error instanceof WaylayError) return failed(error.message, error.remedy);
    throw error;
  });
}
