import { within } from '../../core/deadline.ts';
import { view } from '../../core/trace/trace.ts';
import type { Moment, Shot } from '../../report/model/parts.ts';
import type { BrowserPool } from './pool.ts';
import type { Tab } from './tab.ts';

/** Takes the screenshots of one run. */
export interface Camera {
  shots: Shot[];
  /** Gives the function to call at a confirmation. */
  aim(tab: Tab, clock: { step?: number }): () => Promise<void>;
  /** Does nothing where no page is open, or the limit is reached. It never rejects. */
  shoot(moment: Moment): Promise<void>;
}

const MOST_CONFIRMATIONS_IN_A_RUN = 3;

/** How many more the runs of one command may take. */
const allowanceOf = view((_: BrowserPool): Record<Moment, number> => ({ confirmation: 12, failure: 40 }));

/** The text on the page and in its fields, through shadow roots and frames. Another process's frame is not seen. */
async function textOn({ cdp, page }: Tab): Promise<string | undefined> {
  const { documents, strings } = await cdp.send('DOMSnapshot.captureSnapshot', { computedStyles: [] });
  if (documents.length < page.frames().length) return undefined;
  const texts = (indexes: number[] = []): string[] => indexes.map((index) => strings[index] ?? '');
  return documents
    .flatMap(({ layout, nodes }) => [
      // A secret may be spread over elements, or be told from its neighbours only by them.
      texts(layout.text).join(''),
      ...texts(layout.text),
      ...texts(nodes.inputValue?.value),
      ...texts(nodes.textValue?.value),
    ])
    .join('\n');
}

export function createCamera(browser: BrowserPool, patienceMs = 3000): Camera {
  const allowance = allowanceOf(browser);
  const shots: Shot[] = [];
  let subject: { tab: Tab; clock: { step?: number } } | undefined;
  const camera: Camera = {
    shots,
    aim(tab, clock) {
      subject = { tab, clock };
      return () => camera.shoot('confirmation');
    },
    async shoot(moment) {
      const enough = moment === 'confirmation' && shots.length >= MOST_CONFIRMATIONS_IN_A_RUN;
      if (!subject || enough || allowance[moment] === 0) return;
      allowance[moment] -= 1;
      const { tab, clock } = subject;
      // Not scaled: for that Chromium resizes the page, which the page would notice.
      const picture = tab.cdp.send('Page.captureScreenshot', { format: 'jpeg', quality: 45 });
      // A page that hangs or has gone is the run's to report.
      await within(patienceMs, Promise.all([textOn(tab), picture]), () => 'No screenshot.').then(
        ([text, { data: image }]) => shots.push({ moment, step: clock.step, text, image }),
        () => undefined,
      );
    },
  };
  return camera;
}
