import type { Tab } from './tab.ts';

/**
 * Tells the witness of the calls to missing methods that a page catches. No script can see those, and looking a method
 * up, as a test for it does, is no call. The function that it returns ends this.
 */
export async function watchCaughtErrors({ page }: Tab): Promise<() => Promise<void>> {
  const session = await page.context().newCDPSession(page);
  session.on('Debugger.paused', async ({ data, callFrames: [frame] }) => {
    const error = data?.description ?? '';
    // The page may be gone by the time that a command arrives. A resume can overtake an earlier command, so that is awaited.
    if (frame && error.includes(' is not a function')) {
      const source = /(https?:\/\/\S+:\d+):\d+/.exec(error)?.[1];
      const expression = `globalThis.seamlineNotes?.noteError(${JSON.stringify(error)}, ${JSON.stringify(source)}, true)`;
      await session.send('Debugger.evaluateOnCallFrame', { callFrameId: frame.callFrameId, expression }).catch(String);
    }
    await session.send('Debugger.resume').catch(String);
  });
  await session.send('Debugger.enable');
  await session.send('Debugger.setPauseOnExceptions', { state: 'all' });
  return () => session.detach().catch(() => undefined);
}
