import { CHECKS } from '../checks/catalogue.ts';
import { type Finding, judge } from '../checks/judge.ts';
import { redact } from '../report/redact.ts';
import { outsideTrace } from './outside-trace.ts';
import type { Testbed } from './testbed.ts';

/** A testbed that stays up forgets all but this many of its latest exchanges. */
const KEPT_EXCHANGES = 500;
const QUIET_MS = 100;

/** Judges a testbed's traffic as it arrives, and reports each finding once. */
export function judgeLive(testbed: Testbed, onFinding: (finding: Finding) => void): void {
  const { tap } = testbed;
  let reported = new Set<string>();
  let due = false;

  async function review(): Promise<void> {
    due = false;
    // The buyer sits in front of an outside client, where nobody watches.
    const trace = { ...outsideTrace(testbed), decisions: undefined };
    const { findings } = await judge(trace, CHECKS);
    const keyOf = ({ check, culprit, message }: Finding): string => `${check} ${culprit} ${message}`;
    for (const finding of findings) if (!reported.has(keyOf(finding))) onFinding(redact(finding, trace));
    reported = new Set(findings.map(keyOf));
  }

  tap.onExchange = () => {
    tap.exchanges.splice(0, Math.max(0, tap.exchanges.length - KEPT_EXCHANGES));
    if (!due) setTimeout(review, QUIET_MS).unref();
    due = true;
  };
}
