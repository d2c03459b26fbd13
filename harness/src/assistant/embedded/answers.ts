import { totalOf } from '@seamline/protocols/ap2/limits';
import { isSecureUrl } from '@seamline/protocols/http';
import { at, listAt, objectAt, stringAt } from '@seamline/protocols/json';
import { formatMoney } from '@seamline/protocols/money/currency';
import { DELEGATION, isEarly, termsIn } from '@seamline/protocols/ucp/embedded';
import type { Instrument } from '@seamline/protocols/ucp/model/checkout';
import type { Address } from '@seamline/protocols/ucp/model/primitives';
import { BASE_RELEASE, releaseDated } from '@seamline/protocols/ucp/releases/index';
import { shipTo } from '@seamline/protocols/ucp/request-form';
import type { Parties, Traffic } from '../../testbed/parts.ts';
import { attend } from '../browser/buyer.ts';
import type { Tab } from '../browser/tab.ts';
import { askBuyer, type Sheet, showInHost } from './host-page.ts';

export interface Framing {
  /** The `continue_url` with its parameters. */
  url: string;
  /** Move the session to a `MessagePort`. */
  upgrade?: boolean;
  /** Answer the handshake with an error. */
  refuse?: boolean;
  /** The frame's message to wait for. */
  until: string;
  /** The buyer's access token, if the frame may have it. */
  token(): Promise<string | undefined>;
}

/** What the buyer stands ready to do on the host's sheets. */
export interface Wishes {
  confirm?: 'approve' | 'decline';
  card?: Instrument;
  address?: Address;
}

/** The host's side of the frame's requests. */
export interface Responder {
  wishes: Wishes;
  /** The frame has asked for a credential, and the host had none to give. */
  lackedToken?: boolean;
  /** The members of the answer beside `jsonrpc` and `id`. */
  answer(name: string, params: unknown, overPort: boolean): Promise<object>;
}

/** The methods with a new place for those that ship, and otherwise as they were. */
function readdressed(checkout: unknown, address: Address, version: string | undefined): unknown[] {
  const written = (releaseDated(version) ?? BASE_RELEASE).writeAnswer({ fulfillment: shipTo(checkout, address) });
  const fresh = objectAt(written, 'fulfillment', 'methods', 0);
  const { destinations, selected_destination_id } = fresh;
  const methods = listAt(checkout, 'fulfillment', 'methods');
  if (!methods.some((method) => at(method, 'type') === 'shipping')) return [{ ...fresh, id: 'shipping' }];
  return methods.map((method) =>
    at(method, 'type') === 'shipping' ? { ...objectAt(method), destinations, selected_destination_id } : method,
  );
}

function cardTerms(card: Instrument): Sheet['terms'] {
  const digits = stringAt(card, 'display', 'last_digits');
  return { Card: digits ? `Ending ${digits}` : card.id };
}

export function createResponder({ tap, shop }: Parties & Traffic, tab: Tab, framing: Framing): Responder {
  const { version } = termsIn(framing.url);
  let picked: Instrument | undefined;
  const chosenCard = (): Instrument | undefined => responder.wishes.card ?? picked ?? shop.payment.approved;

  const success = (members?: object): object => ({ result: { ucp: { version, status: 'success' }, ...members } });
  const failure = (code: string, content: string, severity = 'unrecoverable'): object =>
    isEarly({ version })
      ? { error: { code, message: content } }
      : { result: { ucp: { version, status: 'error' }, messages: [{ type: 'error', code, content, severity }] } };
  const aborted = failure('abort_error', 'The buyer did not approve.', 'recoverable');
  const paying = (instrument: object): object =>
    success({ checkout: { payment: { instruments: [{ ...instrument, selected: true }] } } });

  /** The buyer picks as wished unless they decline. Picking pays nothing, so it is no decision in the trace. */
  function sheet(
    question: string,
    own: Sheet['terms'],
    onAnswer: (shown: string) => void = () => undefined,
  ): Promise<boolean> {
    const answer = responder.wishes.confirm ?? 'approve';
    const terms = { Shop: new URL(framing.url).hostname, ...own };
    return attend(tab, { answer, onAnswer }, () => tab.page.evaluate(askBuyer, { question, terms }));
  }

  async function credential(request: unknown): Promise<object> {
    const token = (at(request, 'type') ?? 'oauth') === 'oauth' ? await framing.token() : undefined;
    responder.lackedToken = !token;
    return token ? success({ credential: token }) : failure('not_supported_error', 'This host has no such credential.');
  }

  const handlers: Record<string, (params: unknown, overPort: boolean) => Promise<object>> = {
    async ready(params, overPort) {
      if (framing.refuse) return failure('security_error', 'This host does not trust the frame.');
      if (framing.upgrade && !overPort) return success({ upgrade: { port: 'MessagePort' } });
      return at(params, 'auth') ? credential(at(params, 'auth')) : success();
    },
    auth: credential,

    /** A credential leaves only after a click on the host's own sheet, during a press that foresees one. */
    async [`${DELEGATION.credential}_request`](params) {
      const [checkout, card, { confirm }] = [at(params, 'checkout'), chosenCard(), responder.wishes];
      const total = totalOf(checkout);
      if (!confirm || !card || !total) return aborted;
      const approved = await sheet(`Pay ${formatMoney(total.amount, total.currency)}?`, cardTerms(card), (shown) =>
        tap.decide({
          askedBy: 'assistant',
          shown,
          approved: confirm === 'approve',
          checkoutId: stringAt(checkout, 'id'),
        }),
      );
      return approved ? paying(card) : aborted;
    },

    async [`${DELEGATION.instruments}_request`]() {
      const card = chosenCard();
      if (!card || !(await sheet('Use this card?', cardTerms(card)))) return aborted;
      picked = card;
      return paying({ ...card, credential: undefined });
    },

    async [`${DELEGATION.address}_request`](params) {
      const address = { ...shop.address, ...responder.wishes.address };
      if (!(await sheet('Deliver here?', { Address: Object.values(address).filter(Boolean).join(', ') })))
        return aborted;
      return success({ checkout: { fulfillment: { methods: readdressed(at(params, 'checkout'), address, version) } } });
    },

    /** The link is the frame's word, so it is shown to the buyer and never loaded. */
    async [`${DELEGATION.link}_request`](params) {
      const url = stringAt(params, 'url') ?? '';
      if (!isSecureUrl(url)) return failure('window_open_rejected_error', 'This host opens only HTTPS links.');
      await tab.page.evaluate(showInHost, `Read on at ${url}`);
      return success();
    },
  };

  const responder: Responder = {
    wishes: {},
    answer: async (name, params, overPort) =>
      handlers[name]?.(params, overPort) ?? { error: { code: -32601, message: 'Method not found' } },
  };
  return responder;
}
