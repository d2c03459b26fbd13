import { EventEmitter, once } from 'node:events';
import { at, listAt, parseJson, stringAt } from '@seamline/protocols/json';
import { awaitsAnswer, DELEGATION, isRequest, lacksParams, shortName, termsIn } from '@seamline/protocols/ucp/embedded';
import { Hono } from 'hono';
import type { Page, Request, Response } from 'playwright-core';
import { within } from '../../core/deadline.ts';
import type { FrameMessage, HttpExchange } from '../../core/trace/trace.ts';
import { listen } from '../../net/listener.ts';
import type { Parties, Timing, Traffic } from '../../testbed/parts.ts';
import { NotPermitted } from '../../testbed/target/permissions.ts';
import { scriptOf } from '../browser/evaluate.ts';
import type { Tab } from '../browser/tab.ts';
import { createResponder, type Framing, type Wishes } from './answers.ts';
import { HOST_DOCUMENT, loadFrame, type Relay, removeFrame, showInHost } from './host-page.ts';

export interface Press extends Wishes {
  label: string;
  /** The frame's message that shows the press to have had its effect. By default, its completion. */
  until?: string;
}

/** The assistant as the host of a frame, and the buyer in front of it. Both give a message's `params`. */
export interface EmbeddedHost {
  started: unknown;
  press(press: Press): Promise<unknown>;
  /** Says whether it has left the tab as it found it. */
  leave(): Promise<boolean>;
}

const HOP = { protocol: 'ucp', from: 'page', to: 'assistant', kind: 'message' } as const;
const RELAY = 'seamlineRelay';
const INVALID_PARAMS = { error: { code: -32602, message: 'Invalid params' } };
const NO_TOKEN =
  "The frame asks for a credential. The host gives only a linked buyer's token, and only to the origin of the checkout or the page.";

const isBlockedFrame = (request: Request): boolean =>
  request.isNavigationRequest() && request.failure()?.errorText.includes('ERR_BLOCKED_BY_RESPONSE') === true;

/** A shop is right to name its hosts, so this leaves the frame untested. */
function notFramed(resource: string, headers: Record<string, string>): NotPermitted {
  const ancestors = headers['content-security-policy']?.match(/frame-ancestors[^;,\n]*/gi)?.join(', ');
  const options = headers['x-frame-options'] && `X-Frame-Options: ${headers['x-frame-options']}`;
  return new NotPermitted(
    `The browser would not frame the ${resource}, whose page has ${ancestors ?? options ?? 'a header against that'}. In your sandbox, add http://127.0.0.1:* to frame-ancestors.`,
  );
}

/** Opens the host's page, and gives the answer that its frame gets for a URL. `relay` names a function of that page. */
export async function loadInHost(page: Page, url: string, relay: string): Promise<Response> {
  const listener = await listen();
  listener.serve(() => new Hono().get('/', (c) => c.html(HOST_DOCUMENT)));
  await page.goto(listener.url).finally(listener.close);
  const [response] = await Promise.all([
    page.waitForResponse((one) => one.request().isNavigationRequest() && (one.status() < 300 || one.status() >= 400)),
    page.evaluate(scriptOf(loadFrame, { url, relay })),
  ]);
  return response;
}

/** Frames a checkout or cart in a page of our own, and waits until it has started. */
export async function embed(testbed: Parties & Traffic & Timing, tab: Tab, framing: Framing): Promise<EmbeddedHost> {
  const { tap, timeoutMs } = testbed;
  const { url } = framing;
  const { page } = tab;
  const terms = termsIn(url);
  const responder = createResponder(testbed, tab, framing);
  const handled = new EventEmitter();
  let paysItself = true;
  let checkoutId: string | undefined;

  async function answerTo({ body, overPort }: FrameMessage['request']): Promise<{ body: string; overPort: boolean }> {
    const rpc = parseJson(body);
    const [id, params, name] = [at(rpc, 'id'), at(rpc, 'params'), shortName(terms, at(rpc, 'method'))];
    if (!name || !awaitsAnswer(name, rpc)) return { overPort, body: '' };
    if (name === 'ready') paysItself = !listAt(params, 'delegate').includes(DELEGATION.credential);
    const members = lacksParams(name, params)
      ? INVALID_PARAMS
      : await responder.answer(isRequest(name) ? name : '', params, overPort);
    return { overPort, body: JSON.stringify({ jsonrpc: '2.0', id, ...members }) };
  }

  /** After a failed handshake or a fatal error [embedded-protocol > Handshake, Session Error]. */
  async function close(reason: string, handOver: string | undefined): Promise<void> {
    await page.evaluate(removeFrame);
    await page.evaluate(showInHost, handOver ? `${reason} Go on at ${handOver}` : reason);
  }

  const relay: Relay = async (body, overPort) => {
    const sent = parseJson(body);
    const [operation, params] = [stringAt(sent, 'method') ?? 'message', at(sent, 'params')];
    checkoutId ??= stringAt(params, 'checkout', 'id');
    const answer = await tap.pass<FrameMessage>({ ...HOP, operation, request: { url, body, overPort } }, answerTo);
    const name = shortName(terms, operation);
    const refused = name === 'ready' && (framing.refuse || responder.lackedToken);
    if (name !== 'error' && !refused) handled.emit(`got ${operation}`, params);
    else {
      // The prose has the error as the params, and the OpenRPC file has it one level down.
      const error = at(params, 'error') ?? params;
      const reason = refused ? 'The handshake failed.' : (stringAt(error, 'messages', 0, 'content') ?? operation);
      close(reason, stringAt(error, 'continue_url'))
        .catch(() => undefined)
        .then(() => handled.emit(`got ${operation}`, params) || handled.emit('closed', reason));
    }
    return answer.body;
  };

  async function awaited(
    method: string,
    cause: () => Promise<unknown>,
    ...obstacles: Promise<never>[]
  ): Promise<unknown> {
    const fatal = once(handled, 'closed').then(([reason]) => {
      throw responder.lackedToken
        ? new NotPermitted(NO_TOKEN)
        : new Error(`The embedded ${terms.resource} gave up: ${reason}`);
    });
    const done = Promise.race([Promise.all([once(handled, `got ${method}`), cause()]), fatal, ...obstacles]);
    const late = (): string => `The embedded ${terms.resource} sent no ${method} within ${timeoutMs} ms.`;
    const [[params]] = await within(timeoutMs, done, late).finally(() => handled.removeAllListeners());
    return params;
  }

  const binding = page.exposeFunction(RELAY, relay);

  async function load(): Promise<Response> {
    await binding;
    const response = await loadInHost(page, url, RELAY);
    const request = { method: 'GET', url: response.url(), headers: {} };
    await tap.pass<HttpExchange>(
      { protocol: 'ucp', from: 'assistant', to: 'page', operation: 'embedded_page', kind: 'http', request },
      async () => ({ status: response.status(), headers: response.headers(), body: '' }),
    );
    return response;
  }

  function start(): Promise<unknown> {
    const onFailed = (request: Request): boolean => isBlockedFrame(request) && handled.emit('blocked');
    page.on('requestfailed', onFailed);
    const loaded = load();
    const blocked = Promise.all([loaded, once(handled, 'blocked')]).then(([response]) => {
      throw notFramed(terms.resource, response.headers());
    });
    return awaited(framing.until, () => loaded, blocked).finally(() => page.off('requestfailed', onFailed));
  }

  async function click({ label: name, ...wishes }: Press): Promise<void> {
    responder.wishes = wishes;
    const frame = page.frameLocator('iframe');
    // Where the frame takes the payment itself, the press on its button is the approval.
    if (paysItself && wishes.confirm === 'approve')
      tap.decide({ askedBy: 'assistant', shown: await frame.locator('body').innerText(), approved: true, checkoutId });
    const [buttons, links] = [frame.getByRole('button', { name }), frame.getByRole('link', { name })];
    await ((await buttons.count()) > 0 ? buttons : buttons.or(links)).first().click({ timeout: timeoutMs });
  }

  return {
    started: await start(),
    press: (press) => awaited(press.until ?? `${terms.prefix}complete`, () => click(press)),
    leave: () =>
      Promise.all([
        binding.then((exposed) => exposed.dispose()),
        page.goto('about:blank', { timeout: timeoutMs }),
      ]).then(
        () => true,
        () => false,
      ),
  };
}
