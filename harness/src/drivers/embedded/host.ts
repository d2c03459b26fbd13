import { EventEmitter, once } from 'node:events';
import { at, listAt, numberAt, parseJson, stringAt } from '@seamline/protocols/json';
import { formatMoney } from '@seamline/protocols/money/currency';
import { PAYMENT_CREDENTIAL } from '@seamline/protocols/ucp/embedded';
import type { Instrument } from '@seamline/protocols/ucp/model/checkout';
import { Hono } from 'hono';
import { listen } from '../../testbed/listener.ts';
import type { Testbed } from '../../testbed/testbed.ts';
import type { FrameMessage, HttpExchange } from '../../trace/trace.ts';
import { attend } from '../browser/buyer.ts';
import type { Tab } from '../browser/tab.ts';
import { within } from '../deadline.ts';
import { askBuyer, frameCheckout, HOST_DOCUMENT, type Relay } from './host-page.ts';

export interface Framing {
  /** The `continue_url` with its `ec_` parameters. */
  url: string;
  /** Move the session to a `MessagePort`. */
  upgrade?: boolean;
}

export interface Press {
  label: string;
  /** The frame's message that shows the press to have had its effect. */
  until: string;
  /** The buyer's answer on the host's payment sheet. */
  confirm?: 'approve' | 'decline';
  card?: Instrument;
}

/** The assistant as the host of an embedded checkout, and the buyer in front of it. Both give a message's `params`. */
export interface EmbeddedHost {
  started: unknown;
  press(press: Press): Promise<unknown>;
}

const CREDENTIAL_REQUEST = `ec.${PAYMENT_CREDENTIAL}_request`;
const HOP = { protocol: 'ucp', from: 'page', to: 'assistant', kind: 'message' } as const;

/** Frames a checkout in a page of our own, and waits until it has started. */
export async function embedCheckout({ tap, timeoutMs }: Testbed, tab: Tab, framing: Framing): Promise<EmbeddedHost> {
  const { url } = framing;
  const { page } = tab;
  const version = new URL(url).searchParams.get('ec_version');
  const handled = new EventEmitter();
  let delegated = false;
  let pressed: Press | undefined;
  let checkoutId: string | undefined;

  const success = (members?: object): object => ({ result: { ucp: { version, status: 'success' }, ...members } });
  const failure = (code: string, content: string, severity: string): object => ({
    result: { ucp: { version, status: 'error' }, messages: [{ type: 'error', code, content, severity }] },
  });
  const decide = (shown: string, approved: boolean): void =>
    tap.decide({ askedBy: 'assistant', shown, approved, checkoutId });

  /** A credential leaves only after a click on the host's own sheet, during a press that foresees one. */
  async function credentialFor(checkout: unknown): Promise<object> {
    const total = numberAt(
      listAt(checkout, 'totals').find((entry) => at(entry, 'type') === 'total'),
      'amount',
    );
    const { confirm, card } = pressed ?? {};
    const ask = (): Promise<boolean> =>
      page.evaluate(askBuyer, `Pay ${formatMoney(total ?? 0, stringAt(checkout, 'currency') ?? '')}?`);
    const asks = confirm && card && total !== undefined;
    const onAnswer = (shown: string): void => decide(shown, confirm === 'approve');
    return asks && (await attend(tab, { answer: confirm, onAnswer }, ask))
      ? success({ checkout: { payment: { instruments: [{ ...card, selected: true }] } } })
      : failure('abort_error', 'The buyer did not approve.', 'recoverable');
  }

  async function answerTo(rpc: unknown, overPort: boolean): Promise<object> {
    const method = at(rpc, 'method');
    if (method === CREDENTIAL_REQUEST) return credentialFor(at(rpc, 'params', 'checkout'));
    if (method === 'ec.auth' || at(rpc, 'params', 'auth'))
      return failure('not_supported_error', 'This host has no credential.', 'unrecoverable');
    if (method !== 'ec.ready') return { error: { code: -32601, message: 'Method not found' } };
    delegated = listAt(rpc, 'params', 'delegate').includes(PAYMENT_CREDENTIAL);
    return success(framing.upgrade && !overPort ? { upgrade: { port: 'MessagePort' } } : undefined);
  }

  const relay: Relay = async (body, overPort) => {
    const sent = parseJson(body);
    const operation = stringAt(sent, 'method') ?? 'message';
    checkoutId ??= stringAt(sent, 'params', 'checkout', 'id');
    const answer = await tap.pass<FrameMessage>(
      { ...HOP, operation, request: { url, body, overPort } },
      async (request) => {
        const rpc = parseJson(request.body);
        const id = at(rpc, 'id');
        const expects = id !== undefined && /^ec\.(ready|auth|.+_request)$/.test(operation);
        return {
          overPort,
          body: expects ? JSON.stringify({ jsonrpc: '2.0', id, ...(await answerTo(rpc, overPort)) }) : '',
        };
      },
    );
    handled.emit(`got ${operation}`, at(sent, 'params'));
    return answer.body;
  };

  async function awaited(method: string, cause: () => Promise<unknown>): Promise<unknown> {
    const fatal = once(handled, 'got ec.error').then(([params]) => {
      throw new Error(`The embedded checkout gave up: ${stringAt(params, 'messages', 0, 'content') ?? 'ec.error'}`);
    });
    const done = Promise.race([Promise.all([once(handled, `got ${method}`), cause()]), fatal]);
    const [[params]] = await within(
      timeoutMs,
      done,
      () => `The embedded checkout sent no ${method} within ${timeoutMs} ms.`,
    );
    handled.removeAllListeners();
    return params;
  }

  async function load(): Promise<void> {
    const relayName = `relay${tap.exchanges.length}`;
    const listener = await listen();
    listener.serve(() => new Hono().get('/', (c) => c.html(HOST_DOCUMENT)));
    await Promise.all([page.exposeFunction(relayName, relay), page.goto(listener.url)]).finally(listener.close);
    const [response] = await Promise.all([
      page.waitForResponse((one) => one.request().isNavigationRequest() && (one.status() < 300 || one.status() >= 400)),
      page.evaluate(frameCheckout, { url, relay: relayName }),
    ]);
    const request = { method: 'GET', url: response.url(), headers: {} };
    const opening = {
      protocol: 'ucp',
      from: 'assistant',
      to: 'page',
      operation: 'embedded_page',
      kind: 'http',
      request,
    } as const;
    await tap.pass<HttpExchange>(opening, async () => ({
      status: response.status(),
      headers: response.headers(),
      body: '',
    }));
  }

  return {
    started: await awaited('ec.start', load),
    press: (press) =>
      awaited(press.until, async () => {
        pressed = press;
        const frame = page.frameLocator('iframe');
        // Where the frame takes the payment itself, the press on its button is the approval.
        if (!delegated && press.confirm === 'approve') decide(await frame.locator('body').innerText(), true);
        await frame.getByRole('button', { name: press.label }).first().click({ timeout: timeoutMs });
      }),
  };
}
