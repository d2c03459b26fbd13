import pLimit from 'p-limit';
import type { Rule } from '../../../core/faults/fault.ts';
import type { Trace } from '../../../core/trace/trace.ts';
import type { RunReport } from '../../../report/model/report.ts';
import type { Scenario } from '../../../run/scenario/load.ts';
import type { Merchant } from '../../../testbed/merchant/goods.ts';
import { openStudioSession } from '../session.ts';
import { playOn, type StudioStateOptions } from '../state.ts';
import { runOf } from '../view.ts';

/** Each holds a testbed, and perhaps a tab, for as long as it plays. */
const inTurn = pLimit(4);

export const SPECIMEN_FAULT = 'specimen';

/** Parties that differ from the sound ones in one way. */
export interface Specimen {
  /** Completes "when …". */
  when: string;
  /** What the checkout does wrong. */
  rule?: Rule;
  merchant?: Merchant;
  /** The faults that the scenario switches on stay off. */
  mended?: boolean;
}

/** What came of a learner's scenario. */
export interface Attempt {
  trace: Trace;
  run: RunReport;
}

/** Plays a scenario on a testbed of its own, with our parties and the sample goods, whatever the studio shows. */
export function attempt(options: StudioStateOptions, written: Scenario, specimen?: Specimen): Promise<Attempt> {
  const { catalogue, timeoutMs } = options.testbed;
  const { rule, merchant, mended, when = '' } = specimen ?? {};
  const faults = rule && [{ id: SPECIMEN_FAULT, summary: when, culprit: 'checkout' as const, rules: [rule] }];
  const testbed = { catalogue, timeoutMs, merchant, faults, confined: true };
  const scenario = mended ? { ...written, faults: [] } : written;
  return inTurn(async () => {
    const session = await openStudioSession({ testbed, browser: options.browser, scenario });
    try {
      await playOn(session, Number.POSITIVE_INFINITY, async () => undefined);
      await session.review();
      return { trace: session.latest.trace, run: runOf(session) };
    } finally {
      await session.close();
    }
  });
}
