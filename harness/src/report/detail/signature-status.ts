import type { ReportedSignature } from '../model/parts.ts';
import { type RunReport, withConsequences } from '../model/report.ts';
import { type FindingStatus, resultsIn, rootsOf } from './standing.ts';

/** `skipped`: no check gave a verdict on it. */
export type SignatureStatus = FindingStatus | 'untested' | 'passed' | 'skipped';

export interface SignatureStanding {
  status: SignatureStatus;
  /** None, unless the signature was judged or fails. */
  stages: { name: string; status: SignatureStatus }[];
  objections: { check: string; message: string; status: FindingStatus }[];
  /** What was missing, if it is untested. */
  reason?: string;
}

/** The check that passes a signature of each kind. */
export const VERIFYING_CHECKS = { card: 'a2a/card-signature', http: 'ucp/signature-verifies' } as const;

/** The stages of verification in their order, each with the steps that can fail in it, and the checks that are about it. */
const STAGES: Record<ReportedSignature['kind'], Record<string, readonly string[]>> = {
  http: {
    Headers: ['missing', 'syntax'],
    Key: ['key', 'ucp/signing-key-published'],
    Algorithm: ['algorithm', 'ucp/signature-names-no-algorithm'],
    Digest: ['digest', 'ucp/digest-matches'],
    Signature: ['unsupported', 'encoding', 'other-key', 'signature', VERIFYING_CHECKS.http],
    Expiry: ['expired'],
    Coverage: ['coverage', 'ucp/signature-coverage'],
  },
  card: {
    'Canonical form': ['card', VERIFYING_CHECKS.card],
    Header: ['header', 'a2a/card-signature-typed'],
    Algorithm: ['algorithm'],
    Key: ['no-keys', 'foreign-jku', 'key'],
    Signature: ['encoding', 'other-key', 'signature'],
  },
};

const WORST_FIRST = ['failed', 'warned', 'accepted'] as const;

export function worstOf(all: readonly { status: string }[]): FindingStatus | undefined {
  return WORST_FIRST.find((status) => all.some((one) => one.status === status));
}

/** Each counts as the run's finding of that check does, so not at all where the check is off. */
function objectionsTo(signature: ReportedSignature, run: RunReport): SignatureStanding['objections'] {
  const { kind, exchange, side } = signature;
  const ids = Object.values(STAGES[kind]).flat();
  const findings = rootsOf(run)
    .flatMap(withConsequences)
    .filter(({ check }) => ids.includes(check));
  const { objections = findings.filter((one) => one.exchange === exchange && one.side === side) } = signature;
  return objections.flatMap(({ check, message }) => {
    const own = findings.filter((one) => one.check === check);
    const status = own.find((one) => one.message === message)?.status ?? worstOf(own);
    return status ? { check, message, status } : [];
  });
}

/** What the checks of a run said of one signature in it. */
export function standingOf(signature: ReportedSignature, run: RunReport): SignatureStanding {
  const { kind, verdict, failure } = signature;
  const objections = objectionsTo(signature, run);
  const result = resultsIn(run).find(({ id }) => id === VERIFYING_CHECKS[kind]);
  if (verdict === 'unknown') return { status: 'untested', stages: [], objections, reason: result?.reason };
  const status = worstOf(objections) ?? (result && !failure ? 'passed' : 'skipped');
  if (status === 'skipped' && !failure) return { status, stages: [], objections };

  const stages = Object.entries(STAGES[kind]);
  const last = failure ? stages.findIndex(([, steps]) => steps.includes(failure.step)) : stages.length;
  function statusAt(place: number, about: readonly string[]): SignatureStatus {
    if (place >= last) return place === last ? status : 'skipped';
    return (!failure && worstOf(objections.filter(({ check }) => about.includes(check)))) || 'passed';
  }
  return {
    status,
    objections,
    stages: stages.map(([name, about], place) => ({ name, status: statusAt(place, about) })),
  };
}
