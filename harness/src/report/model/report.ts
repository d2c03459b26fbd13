import type { Attempt } from '../../core/check/attempt.ts';
import type { CheckResult, Finding, Judgement } from '../../core/check/judge.ts';
import type { DirectTransport } from '../../core/config/format.ts';
import type { Fault, Injection } from '../../core/faults/fault.ts';
import type { Party, Sender } from '../../core/parties.ts';
import type { Decision, Exchange } from '../../core/trace/trace.ts';
import type { AuditTable } from './audit.ts';
import type { NamedBaseline } from './baseline.ts';
import type { Environment, Found, Gap, LeftOpen, RunDetail, StepReport } from './parts.ts';
import type { Assessment, CaseRates } from './rates.ts';

export const FORMAT_VERSION = 1;

export type ReportedExchange = Exchange & {
  /** The exchange that its sender was serving. */
  parent?: number;
  /** What the answer said about the purchase, in a few words. */
  summary: string;
};

export interface ExpectedFinding {
  check: string;
  culprit?: Sender;
}

export interface RunReport extends Judgement {
  name: string;
  scenario?: string;
  ok: boolean;
  durationMs: number;
  seed?: number;
  /** How the business was called, where the scenario or an option said so. */
  transport?: DirectTransport;
  faults: string[];
  /** Where those faults took effect. */
  injections: Injection[];
  expected: ExpectedFinding[];
  /** The findings that a baseline accepts. They are not among `findings`. */
  known?: Finding[];
  /** Only the checks judge, and no step can fail the run. */
  probing?: boolean;
  /** Why the run is not ok, apart from its findings and steps. */
  problems: string[];
  /** Why the scenario was not played, or not to its end. Such a run is ok, and never counts as passed. */
  untested?: Gap;
  /** What became of its requests to parties that are not ours. The verdict on those rests on it. */
  attempts?: Attempt[];
  /** The parties that an unplayed run would have called. */
  needs?: Party[];
  /** The set-up message, if the business turned down the assistant's profile in this run. */
  profileRefusal?: string;
  steps: StepReport[];
  exchanges: ReportedExchange[];
  decisions: Decision[];
  /** How many orders were placed, if any. */
  orders?: number;
  /** What each source says of the products, if the run was an audit. */
  audit?: AuditTable;
  /** Present where the HTML reporter is on. */
  detail?: RunDetail;
  /** The command that runs it again. */
  rerun: string;
  /** From `eval`. */
  assessment?: Assessment;
}

export interface Shard {
  /** From 1. */
  index: number;
  total: number;
  fingerprint?: Fingerprint;
  /** The merged runs may leave none of its entries stale. */
  baseline?: NamedBaseline;
  /** Each has to have taken effect in one of the merged runs. */
  faults?: Pick<Fault, 'id' | 'scenario'>[];
}

export interface Report {
  formatVersion: typeof FORMAT_VERSION;
  ok: boolean;
  environment: Environment;
  /** The title of each protocol, by its id. */
  protocols?: Record<string, string>;
  durationMs: number;
  /** Why some runs did not take place. */
  interruption?: string;
  /** What discovery found, where a party is not ours. */
  found?: Found[];
  /** What Seamline opened there and could not cancel. */
  leftOpen?: LeftOpen[];
  shard?: Shard;
  /** Every probe was to be played, so each party that was found has to be seen working. */
  whole?: boolean;
  /** Why there is no verdict, if there is none. */
  obstacle?: string;
  /** The one status in which each check ends, over all runs. */
  checks?: CheckResult[];
  /** Why the whole is not ok, apart from its runs. */
  problems?: string[];
  /** The share of each scenario's runs that has to pass, in percent, if not all. */
  passRate?: number;
  /** From `eval`: how often each case passed. */
  cases?: CaseRates[];
  /** From `fuzz`, whose `runs` are a summary and the saved scenarios, and so are not what is counted. */
  journeys?: { played: number; failed: number };
  runs: RunReport[];
}

/** Unlike a spread, this does not read the members that a packed run inflates on demand. */
export function amended(run: RunReport, changes: Partial<Omit<RunReport, 'exchanges' | 'detail'>>): RunReport {
  return Object.assign(Object.create(Object.prototype, Object.getOwnPropertyDescriptors(run)), changes);
}

export function isExpected({ expected }: Pick<RunReport, 'expected'>, finding: Required<ExpectedFinding>): boolean {
  return expected.some(
    ({ check, culprit }) => check === finding.check && (culprit ?? finding.culprit) === finding.culprit,
  );
}

/** What the runs say of the checks that applied. Packed runs share equal results, and those are listed once. */
export function resultsOf(runs: readonly RunReport[]): CheckResult[] {
  const results = new Set<CheckResult>();
  for (const { checks } of runs) for (const result of checks) if (result.status !== 'inapplicable') results.add(result);
  return [...results];
}

/** The step at which a run ended early. */
export function lastStep({ steps }: Pick<RunReport, 'steps'>): StepReport | undefined {
  return steps.find(({ status }) => status !== 'passed');
}

/** What fails a report, other than findings. */
export function otherFailures({ runs, problems = [] }: Report): { message: string; source?: string }[] {
  const ofRuns = runs
    .filter(({ ok }) => !ok)
    .flatMap((run) => {
      const step = run.findings.length === 0 && !run.probing ? lastStep(run) : undefined;
      const ending = step ? [{ message: `${run.name}: ${step.title}: ${step.message}`, source: step.source }] : [];
      return [...ending, ...run.problems.map((problem) => ({ message: `${run.name}: ${problem}` }))];
    });
  return [...ofRuns, ...problems.map((message) => ({ message }))];
}

/** Digests of what all shards of one run have in common. */
export type Fingerprint = Record<'scenarios' | 'options' | 'targets', string>;

/** A finding and all that is folded under it. */
export function withConsequences<One extends { consequences: One[] }>(finding: One): One[] {
  return [finding, ...finding.consequences.flatMap(withConsequences)];
}
