import { asRequested } from '@seamline/protocols/http';
import { at, stringAt, walk } from '@seamline/protocols/json';
import { BANK_ACTION, NEW_CAPABILITY } from '@seamline/protocols/ucp/names';
import { type Check, fail, holds, orPass, quoted, ucp, type Verdict } from '../../../core/check/check.ts';
import { grouped } from '../../../core/trace/lookup.ts';
import { bodyOf, inside, type Located, locate } from '../../../core/trace/message.ts';
import { httpExchanges, type Trace } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { isActive } from '../../readings/business/active.ts';
import { answersTo, type CallWithResource, callsOf, hasResource } from '../../readings/business/calls.ts';
import { statusOf } from '../../readings/business/parts.ts';
import {
  type BankAction,
  bankActions,
  bankActionsIn,
  FRAMED_SURFACE,
  unusable,
} from '../../readings/payment/bank-actions.ts';
import { resourceIdOf } from '../../readings/ucp/calls.ts';

const PROBE = 'ucp/payment-authentication';
const SURFACES = 'ucp/payment-surfaces';
/** What EMV 3DS calls its messages and the data of a device, without case and separators. */
const PROVIDER_DATA =
  /^(threeds(methoddata|compind|servertransid)|[acr]re[qs]|transstatus|browser(screen\w+|colordepth|tz|javaenabled|acceptheader)|device(fingerprint|data|info))$/;

function* flawsIn(call: CallWithResource, actions: readonly BankAction[], trace: Trace): Iterable<Verdict> {
  const { resource } = call;
  const place = inside(resource, 'actions');
  if (isActive(trace, call, NEW_CAPABILITY.authentication) === false)
    yield fail(
      place,
      `The checkout asks to authenticate a payment, and ${NEW_CAPABILITY.authentication} was not negotiated.`,
    );
  for (const one of actions) {
    const flaw = unusable(one);
    if (flaw)
      yield fail(inside(one.action, 'config', flaw.member), `The Action ${flaw.words}.`, { cause: flaw.member });
  }
  if (new Set(actions.map(({ instrumentId }) => instrumentId)).size < actions.length)
    yield fail(place, 'One instrument has several Actions outstanding at once.', {
      level: 'warning',
      cause: 'several',
    });
}

function copiedData(resource: Located, holder: string): Verdict[] {
  const found: Verdict[] = [];
  walk(resource.value, (_, path) => {
    const name = String(path.at(-1));
    if (PROVIDER_DATA.test(name.toLowerCase().replace(/[_-]/g, '')))
      found.push(
        fail(inside(resource, ...path), `The ${holder} holds ${quoted(name)}, which has to stay with the provider.`, {
          cause: 'data',
        }),
      );
  });
  return found;
}

const actionValid: Check = {
  id: 'ucp/authentication-action-valid',
  level: 'error',
  rule: "An Action of payment authentication was negotiated, names an instrument of its checkout, and has an HTTPS URL that it keeps. It does not come back once it is gone, and neither its checkout nor a later request holds the provider's data. Several for one instrument are a warning.",
  source: ucp('authentication > Runtime Shape'),
  advice:
    'Show the instrument in the checkout while its Action is outstanding. For another try, raise an Action with a new id.',
  *judge(trace) {
    /** By checkout, the URL of each Action that it has had, or null once that is gone. */
    const histories = new Map<unknown, Map<string, string | undefined | null>>();
    for (const call of callsOf('checkout')(trace).filter(({ firstUse }) => !firstUse)) {
      if (call.request && histories.has(resourceIdOf(call))) yield* copiedData(call.request, 'request');
      if (!hasResource(call)) continue;
      const [id, actions] = [at(call.resource.value, 'id'), bankActionsIn(call)];
      if (actions.length === 0 && !histories.has(id)) continue;
      const history = histories.get(id) ?? new Map();
      const now = new Map(actions.map((one) => [`${one.type} ${one.actionId}`, one]));
      const reused = [...now].flatMap(([key, { url, action, actionId }]) => {
        // Answers that overlap may arrive in any order.
        if (!call.before || !history.has(key) || history.get(key) === url) return [];
        return fail(
          action,
          `The id ${quoted(actionId)} stands for new work, which the platform may not do twice under one id.`,
          { cause: 'id' },
        );
      });
      for (const key of [...history.keys(), ...now.keys()]) history.set(key, now.has(key) ? now.get(key)?.url : null);
      histories.set(id, history);
      yield* orPass([
        ...(actions.length > 0 ? flawsIn(call, actions, trace) : []),
        ...reused,
        ...copiedData(call.resource, 'checkout'),
      ]);
    }
  },
  faults: [
    faultIn(
      PROBE,
      'action-for-unknown-instrument',
      'The business asks to authenticate a card that the checkout does not show.',
      {
        response: [{ set: '$.actions.*[*].config.payment_instrument_id', to: 'other-card' }],
      },
    ),
  ],
};

const loadedSafely: Check = {
  id: 'ucp/authentication-surface-loaded-safely',
  level: 'error',
  rule: "A platform loads the surface of an Action once, by a plain GET without credentials of its own, and not at all if the Action's URL, instrument or handler is unsound.",
  source: ucp('authentication > Checkout Lifecycle'),
  advice:
    'Validate the Action, navigate a fresh frame to its URL without your own credentials, and remember its id. Then read the checkout.',
  *judge(trace) {
    const byUrl = grouped(
      bankActions(trace).filter(({ url }) => url),
      ({ url = '' }) => asRequested(url),
    );
    const loaded = new Set<string>();
    for (const exchange of byUrl.size > 0 ? httpExchanges(trace) : []) {
      const { method, url, headers } = exchange.request;
      const action = byUrl.get(asRequested(url))?.findLast((one) => one.exchange.end < exchange.start);
      const key = `${at(action?.resource.value, 'id')} ${action?.type} ${action?.actionId}`;
      // Once it is loaded, a surface may send its own form to its own URL, and be led back there by its other pages.
      const own = method !== 'GET' || URL.parse(headers.referer ?? '')?.origin === URL.parse(url)?.origin;
      if (
        !action ||
        exchange.operation === FRAMED_SURFACE ||
        exchange.network ||
        /HEAD|OPTIONS/.test(method) ||
        (loaded.has(key) && own)
      )
        continue;
      const flaw = unusable(action);
      const credential = ['authorization', 'x-api-key'].find((name) => headers[name]);
      const wrong =
        (flaw && `although the Action ${flaw.words}`) ||
        (action.instrumentId === undefined && 'although the Action names no instrument') ||
        (loaded.has(key) && 'for a second time') ||
        (method !== 'GET' && `with ${method}, where it may only navigate there`) ||
        (credential && `with its own credential in ${credential}`);
      loaded.add(key);
      const message = `The platform asked for the surface of ${quoted(action.actionId)} ${wrong}.`;
      yield holds(!wrong, locate(exchange, 'request'), message, { whole: true });
    }
  },
  faults: [
    {
      ...faultIn(
        SURFACES,
        'token-sent-to-bank',
        "The assistant sends its API key along when it loads the bank's page.",
        {
          on: { header: 'upgrade-insecure-requests' },
          request: [{ header: 'x-api-key', to: 'key-of-the-assistant' }],
        },
      ),
      culprit: 'assistant',
    },
  ],
};

const handshake: Check = {
  id: 'ucp/authentication-surface-handshake',
  level: 'error',
  rule: "A surface opens with an action.ready request for its Action and the extension's version, and waits for the answer. By the time that its Action has made way, it has sent action.done or action.error with the same id. A collection posts none of the provider's data.",
  source: ucp('authentication > Ready Handshake'),
  advice: 'Post {id, method: "action.ready", params: {id, version}} to the parent, and begin when the result has come.',
  *judge(trace) {
    const byUrl = new Map(bankActions(trace).map((one) => [one.url, one]));
    const framed = grouped(
      trace.exchanges.filter(({ kind }) => kind === 'message'),
      ({ request }) => request.url,
    );
    const lastReads = new Map(answersTo('checkout')(trace).map((one) => [at(one.resource.value, 'id'), one]));
    for (const load of httpExchanges(trace).filter(({ operation }) => operation === FRAMED_SURFACE)) {
      const messages = framed.get(load.request.url) ?? [];
      const [first, second] = messages;
      const action = byUrl.get(load.request.url);
      if (!action) continue;
      const { actionId, resource, release, type } = action;
      // A challenge may add params of its provider's.
      if (type !== BANK_ACTION.challenge)
        yield* messages.flatMap((one) => copiedData(locate(one, 'request'), 'message'));
      const [ready, place] = [
        first && bodyOf(first, 'request'),
        first ? locate(first, 'request') : locate(load, 'response'),
      ];
      const version =
        stringAt(resource.value, 'ucp', 'capabilities', NEW_CAPABILITY.authentication, 0, 'version') ?? release;
      const stated = ['id', 'version'].map((name) => at(ready, 'params', name));
      const isRequest = at(ready, 'jsonrpc') === '2.0' && (at(ready, 'id') ?? null) !== null;
      if (!first || !isRequest || at(ready, 'method') !== 'action.ready')
        yield fail(place, 'The surface did not open with an action.ready request.');
      else if (stated[0] !== actionId || stated[1] !== version)
        yield fail(
          place,
          `action.ready has ${quoted(stated)} as id and version. Expected ${quoted([actionId, version])}.`,
        );
      else if (second && second.start < first.end)
        yield fail(locate(second, 'request'), 'The surface went on before action.ready was answered.');
      else {
        const last = lastReads.get(at(resource.value, 'id'));
        const over =
          last &&
          statusOf(last.resource) !== 'canceled' &&
          !bankActionsIn(last).some((one) => one.actionId === actionId);
        const ended = messages.some(
          (one) =>
            /^action\.(done|error)$/.test(one.operation) && at(bodyOf(one, 'request'), 'params', 'id') === actionId,
        );
        yield holds(
          ended || !over,
          place,
          `The Action ${quoted(actionId)} is over, and its surface never sent action.done for it.`,
        );
      }
    }
  },
  faults: [
    faultIn(SURFACES, 'surface-in-other-version', "The bank's page names another version than was negotiated.", {
      on: { to: 'assistant', operation: 'action.ready' },
      request: [{ set: '$.params.version', to: '2026-04-08' }],
    }),
  ],
};

export const AUTHENTICATION_CHECKS: readonly Check[] = [actionValid, loadedSafely, handshake];
