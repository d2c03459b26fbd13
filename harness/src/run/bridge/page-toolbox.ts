import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Tool } from '@seamline/protocols/webmcp/tool';
import pLimit from 'p-limit';
import { callAbsentTool } from '../../assistant/page/absent-tool.ts';
import type { ToolRequest } from '../../assistant/page/call.ts';
import type { StepContext } from '../steps/step.ts';
import type { Toolbox } from './toolbox.ts';

/** A page changes its tools a moment after the call that moved it. */
const BEAT_MS = 50;
const MOST_BEATS = 20;

/** The live tools of the page, which is opened on first use. `answer` is what the buyer would say if asked now. */
export function pageToolbox({ testbed, page }: StepContext, answer: () => ToolRequest['confirm']): Toolbox {
  const listeners = new Set<() => void>();
  // One tab does one thing at a time, which also keeps each of the page's own requests attributable to one call.
  const inTurn = pLimit(1);
  let offered: readonly Tool[] | undefined;
  let calling = false;

  /** Says whether the list has changed. */
  async function refresh(): Promise<boolean> {
    const driver = await page();
    const [before, now] = [offered, await driver.tools()];
    if (!before) driver.onChange(look);
    offered = now;
    const changed = before !== undefined && !isDeepStrictEqual(before, now);
    if (changed) for (const listener of listeners) listener();
    return changed;
  }

  async function refreshUntil(done: (changed: boolean) => boolean): Promise<void> {
    for (let beat = 0; beat < MOST_BEATS; beat++) {
      await sleep(BEAT_MS);
      if (done(await refresh())) return;
    }
  }

  function look(): void {
    // A page in the middle of a navigation cannot be asked, and says so again when it has arrived.
    if (inTurn.pendingCount === 0) inTurn(() => sleep(BEAT_MS).then(refresh)).catch(() => undefined);
  }

  return {
    async list() {
      // A call may be waiting for the buyer, and the list need not wait with it.
      if (!calling) await inTurn(refresh);
      return offered ?? [];
    },
    call: (name, input) =>
      inTurn(async () => {
        const isOffered = (): boolean => offered?.some((tool) => tool.name === name) ?? false;
        await refresh();
        if (!isOffered()) await refreshUntil(isOffered);
        if (!isOffered()) return callAbsentTool(testbed, name, input);
        const driver = await page();
        calling = true;
        const result = await driver.call({ name, input, confirm: answer() }).finally(() => {
          calling = false;
        });
        // The call has taken effect, so its result counts even if the page cannot be asked just now.
        await refreshUntil((changed) => !changed).catch(() => undefined);
        return result;
      }),
    watch(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}
