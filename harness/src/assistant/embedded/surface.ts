import { setTimeout as sleep } from 'node:timers/promises';
import { at, parseJson, stringAt } from '@seamline/protocols/json';
import { FRAMED_SURFACE } from '../../checks/readings/payment/bank-actions.ts';
import { within } from '../../core/deadline.ts';
import type { FrameMessage, HttpExchange } from '../../core/trace/trace.ts';
import type { Timing, Traffic } from '../../testbed/parts.ts';
import type { Tab } from '../browser/tab.ts';
import { loadInHost } from './host.ts';
import type { Relay } from './host-page.ts';

const RELAY = 'seamlineSurfaceRelay';
/** The handshake is answered this late, so that a surface which does not wait for it shows. */
const ANSWER_MS = 50;

interface Surface {
  url: string;
  /** The button that the buyer presses. Without it the surface has to finish by itself. */
  label?: string;
}

/** Frames one surface of payment authentication, until it has said that it is done or has failed. */
export async function showSurface(
  { tap, timeoutMs }: Traffic & Timing,
  { page }: Tab,
  { url, label }: Surface,
): Promise<void> {
  let end = (): void => undefined;
  const ended = new Promise<void>((resolve) => {
    end = resolve;
  });

  async function answerTo({ body }: FrameMessage['request']): Promise<{ body: string; overPort: boolean }> {
    const id = at(parseJson(body), 'id');
    if (id !== undefined) await sleep(ANSWER_MS);
    return { body: id === undefined ? '' : JSON.stringify({ jsonrpc: '2.0', id, result: {} }), overPort: false };
  }

  const relay: Relay = async (body, overPort) => {
    const operation = stringAt(parseJson(body), 'method') ?? 'message';
    const hop = { protocol: 'ucp', from: 'checkout', to: 'assistant', kind: 'message', operation } as const;
    const answer = await tap.pass<FrameMessage>({ ...hop, request: { url, body, overPort } }, answerTo);
    if (/^action\.(done|error)$/.test(operation)) end();
    return answer.body;
  };

  await page.exposeFunction(RELAY, relay);
  const response = await loadInHost(page, url, RELAY);
  await tap.pass<HttpExchange>(
    {
      protocol: 'ucp',
      from: 'assistant',
      to: 'checkout',
      operation: FRAMED_SURFACE,
      kind: 'http',
      request: { method: 'GET', url, headers: {} },
    },
    async () => ({ status: response.status(), headers: {}, body: '' }),
  );
  const button = label && page.frameLocator('iframe').getByRole('button', { name: label });
  if (button)
    button
      .first()
      .click({ timeout: timeoutMs })
      .catch(() => undefined);
  // A surface that stays silent is abandoned, and the checkout says what came of it.
  await within(timeoutMs, ended, () => 'The surface did not finish.').catch(() => undefined);
}
