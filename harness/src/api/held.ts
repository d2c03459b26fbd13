import { setTimeout as sleep } from 'node:timers/promises';
import { sales } from '../checks/readings/deal/sales.ts';
import type { Finding } from '../core/check/judge.ts';
import type { Fault } from '../core/faults/fault.ts';
import type { Party } from '../core/parties.ts';
import type { Exchange, Trace } from '../core/trace/trace.ts';
import type { RunReport } from '../report/model/report.ts';
import { findingLines } from '../report/reporters/failure-text.ts';
import { PLAIN, printable } from '../report/text/terminal.ts';
import { idleFault } from '../report/verdict/policy.ts';
import { outsideTrace } from '../testbed/outside-trace.ts';
import { foreignParties } from '../testbed/target/target.ts';
import type { Testbed } from '../testbed/testbed.ts';

/** Seamline plays the buyer only during its own steps. What a buyer said about any other order would not show. */
export function watchedTrace(testbed: Testbed): Trace {
  const trace = outsideTrace(testbed);
  const unwatched = sales(trace).some(({ origin, decision }) => origin.step === undefined && !decision);
  return unwatched ? { ...trace, decisions: undefined } : trace;
}

/** Where the test brings its own client, a merchant's fault is what that client is tested against, and no failure. */
export function countsIn({ target }: Testbed, faults: readonly Fault[], trace: Trace): (finding: Finding) => boolean {
  const fromOutside = ({ from, step, kind, protocol }: Exchange): boolean =>
    kind === 'http' && protocol !== 'webmcp' && from === 'assistant' && step === undefined;
  if (faults.length === 0 || !trace.exchanges.some(fromOutside)) return () => true;
  const tested: string[] = ['assistant', ...(target ? foreignParties(target) : [])];
  return ({ culprit }) => tested.includes(culprit);
}

/** A request that a fault holds up still arrives, also if its sender has given up. What it does belongs in the verdict. */
export async function delaysOver({ tap }: Testbed): Promise<void> {
  while (tap.exchanges.some(({ network, end }) => network === 'delay' && end === Infinity)) await sleep(10);
}

/** A party that sent and received nothing has not been seen to do right. */
export function absence(party: Party | undefined, { exchanges }: Trace): string[] {
  const seen = party === undefined || exchanges.some(({ from, to }) => from === party || to === party);
  return seen ? [] : [`Nothing of the ${party} was judged: it took part in no exchange.`];
}

/** Why a testbed's traffic is no pass. Empty if it is one. */
export function shortcomings(run: RunReport, faults: readonly Fault[]): string[] {
  const judged = run.checks.some(({ status }) => status !== 'inapplicable' && status !== 'untested');
  const idle = idleFault(faults, [run]);
  return [
    ...(run.ok ? [] : run.findings.flatMap((finding) => findingLines(finding, run, PLAIN))),
    ...run.checks.filter(({ crashed }) => crashed).map(({ id, reason = '' }) => `✗ ${id}: ${printable(reason)}`),
    ...(judged ? [] : ['Nothing was judged: no check applied to the traffic. Point your client at seamline.urls.']),
    ...(idle ? [idle] : []),
  ];
}
