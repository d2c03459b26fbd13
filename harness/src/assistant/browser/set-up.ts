import { reportsFailure } from '@seamline/protocols/webmcp/tool';
import type { Before } from '../../core/config/before.ts';
import { within } from '../../core/deadline.ts';
import { messageOf, SetupError } from '../../core/errors.ts';
import { clicking, filling, type Gesture, perform } from './by-hand.ts';
import type { Observer } from './observer.ts';
import type { Tab } from './tab.ts';

type Step = Before[number]['step'];

function gestureOf(step: Step): Gesture | undefined {
  if ('page.click' in step) return clicking(step);
  return 'page.fill' in step ? filling(step) : undefined;
}

/** Gives an observer that takes the config's `before` steps ahead of its first load. None of them is in the trace. */
export function withSetUp(
  observer: Observer,
  tab: Tab,
  before: Readonly<Before>,
  home: string,
  timeoutMs: number,
): Observer {
  const { page } = tab;
  const names = async (): Promise<string[]> => (await tab.runtime.tools()).map(({ name }) => name);

  async function take(step: Step): Promise<void> {
    const gesture = gestureOf(step);
    if (gesture) await perform(page, gesture, timeoutMs);
    else if ('page.open' in step) await observer.load(new URL(step['page.open'], home).href, 'load');
    else if ('page.shows' in step) {
      const text = page.getByText(step['page.shows']).filter({ visible: true }).first();
      const absent = new Error(`The page does not show ${JSON.stringify(step['page.shows'])}.`);
      await text.waitFor({ timeout: timeoutMs }).catch(() => Promise.reject(absent));
    } else if ('page.call' in step) {
      const name = step['page.call'];
      await within(timeoutMs, tab.runtime.offered(name), () => `The page offers no tool ${name}.`);
      const call = tab.runtime.invoke(name, step.with ?? {});
      const { status, output } = await within(timeoutMs, call, () => `${name} did not answer.`);
      if (status !== 'completed' || reportsFailure(output)) throw new Error(`${name} reported a failure.`);
    }
    if ('page.click' in step || 'page.call' in step) await observer.settle('load');
  }

  async function isOnScreen(step: Step): Promise<boolean> {
    if ('page.call' in step) return (await names()).includes(step['page.call']);
    return ((await gestureOf(step)?.find(page, false).filter({ visible: true }).count()) ?? 0) > 0;
  }

  /** With `again`, a step whose element is gone is one that the page has remembered. */
  async function takeAll(again: boolean): Promise<void> {
    // A sign-in may lead through another site.
    tab.mayLeave = true;
    for (const { step, source } of before) {
      if (again && !('page.open' in step) && !(await isOnScreen(step))) continue;
      await take(step).catch((error: unknown) => {
        throw new SetupError(`${source}: A step under "before" failed. ${messageOf(error).split('\n')[0]}`);
      });
    }
    tab.mayLeave = false;
  }

  /** Takes the steps, and loads the page where they end. `forgets`: it keeps what they did in its memory alone. */
  async function setUp(): Promise<{ end: string; forgets: boolean }> {
    await observer.load(home, 'load');
    const atFirst = await names();
    await takeAll(false);
    const gained = (await names()).filter((name) => !atFirst.includes(name));
    const end = page.url();
    await observer.load(end, 'load');
    const kept = await names();
    if (gained.length > 0) return { end, forgets: !gained.some((name) => kept.includes(name)) };
    return { end, forgets: before[0] !== undefined && (await isOnScreen(before[0].step)) };
  }

  let forgets: boolean | undefined;
  return {
    ...observer,
    async load(url, arrival) {
      let end: string | undefined;
      if (forgets === undefined) ({ end, forgets } = await setUp());
      if (url !== end || arrival !== 'load') await observer.load(url, arrival);
      if (forgets) await takeAll(true);
    },
  };
}
