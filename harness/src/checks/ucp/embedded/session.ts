import { at, isObject, listAt, stringAt } from '@seamline/protocols/json';
import { isFrameUrl, isRequest } from '@seamline/protocols/ucp/embedded';
import { isErrorEnvelope } from '@seamline/protocols/ucp/errors';
import { type Check, fail, holds, ucp, type Verdict } from '../../../core/check/check.ts';
import { grouped } from '../../../core/trace/lookup.ts';
import { inside, locate } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { AUGUST, onEach } from '../../on-each.ts';
import { isRecoverable } from '../../readings/business/changes.ts';
import { messagesOf } from '../../readings/business/parts.ts';
import { embeddedMessages, embeddedSessions, type Posted, succeeded } from '../../readings/ucp/embedded.ts';
import { frameFault } from './fault.ts';

const METHOD = /^(ready|auth|error|start|complete|.+\.change|.+\..+_request)$/;

/** The requests whose id an earlier one of their session has. A frame may repeat ready until it is heard. */
const repeatedIds = view((trace: Trace): Set<Posted> => {
  const requests = embeddedSessions(trace).map((session) =>
    session.filter(({ rpc }) => at(rpc.value, 'id') !== undefined),
  );
  const sharing = requests.flatMap((all) => [...grouped(all, ({ rpc }) => at(rpc.value, 'id')).values()]);
  return new Set(
    sharing.flatMap((same) => same.slice(1).filter(({ name }) => name !== 'ready' || same[0]?.name !== 'ready')),
  );
});

function flawSinceAugust(posted: Posted, trace: Trace): string | undefined {
  const { rpc, name, terms } = posted;
  if (terms.resource === 'checkout' && !METHOD.test(name))
    return 'is named neither {domain}.change nor {domain}.{action}_request';
  if (repeatedIds(trace).has(posted)) return 'has the id of an earlier request';
  const error = at(rpc.value, 'params', 'error');
  const enveloped = isErrorEnvelope(error) && listAt(error, 'messages').some((one) => stringAt(one, 'type'));
  return name === 'error' && !enveloped ? 'lacks params.error with ucp.status "error" and messages' : undefined;
}

function formOf(posted: Posted, trace: Trace): Verdict {
  const { rpc, method, name, terms } = posted;
  if (at(rpc.value, 'jsonrpc') !== '2.0' || !isObject(at(rpc.value, 'params')))
    return fail(rpc, `${method} lacks "jsonrpc": "2.0" or params.`);
  const other = (terms.version ?? '') >= AUGUST && flawSinceAugust(posted, trace);
  if (other) return fail(rpc, `${method} ${other}.`);
  const id = at(rpc.value, 'id');
  return isRequest(name)
    ? holds(
        typeof id === 'string' || typeof id === 'number',
        rpc,
        `${method} is a request, and has no string or number as its id.`,
      )
    : holds(id === undefined, rpc, `${method} is a notification, and has an id.`);
}

export const embeddedJsonRpc: Check = {
  id: 'ucp/embedded-json-rpc',
  level: 'error',
  rule: "A frame's messages are JSON-RPC 2.0 with a method and params. Requests have an id, and notifications none. From 2026-08-25 ids are unique, methods are named as the protocol has it, and a session error is under params.error.",
  source: ucp('embedded-protocol > Message Format'),
  advice: 'Give an id to ready, auth and the methods that end in _request, and to no other message.',
  *judge(trace) {
    for (const posted of embeddedMessages(trace)) yield formOf(posted, trace);
    for (const exchange of trace.exchanges.filter((one) => one.kind === 'message' && isFrameUrl(one.request.url))) {
      const rpc = locate(exchange, 'request');
      const named = stringAt(rpc.value, 'method') ?? at(rpc.value, 'result') ?? at(rpc.value, 'error');
      if (at(rpc.value, 'jsonrpc') && !named) yield fail(rpc, 'A JSON-RPC message of the frame has no method.');
    }
  },
  faults: [
    frameFault('frame-notifies-with-id', 'The frame gives a notification an id.', 'ec.start', [
      { merge: '$', with: { id: 'start' } },
    ]),
  ],
};

export const embeddedHandshake: Check = {
  id: 'ucp/embedded-handshake',
  level: 'error',
  rule: 'A frame begins with ready and its delegations. Given a port, it repeats that there and stays there.',
  source: ucp('embedded-protocol > Handshake'),
  advice: 'Send nothing else until the host has answered ready, and send delegate even if it is empty.',
  *judge(trace) {
    for (const session of embeddedSessions(trace)) {
      let [readyAt, upgradedAt] = [Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY];
      for (const posted of session) {
        const { exchange, rpc, method, name, result } = posted;
        // A frame that repeats ready until it is heard may send one while the upgrade is on its way.
        if (upgradedAt < exchange.start && !exchange.request.overPort)
          yield fail(rpc, `${method} went to the window after the upgrade to a port.`);
        if (name !== 'ready')
          yield holds(
            readyAt < exchange.start || name === 'error',
            rpc,
            `${method} came without a finished handshake.`,
          );
        else {
          const onChannel = exchange.request.overPort || upgradedAt === Number.POSITIVE_INFINITY;
          const finished = succeeded(posted) && onChannel && !at(result.value, 'upgrade');
          readyAt = finished ? Math.min(readyAt, exchange.end) : Number.POSITIVE_INFINITY;
          if (at(result.value, 'upgrade') !== undefined) upgradedAt = Math.min(upgradedAt, exchange.end);
          yield holds(
            Array.isArray(at(rpc.value, 'params', 'delegate')),
            inside(rpc, 'params'),
            `${method} has no "delegate" list.`,
          );
        }
      }
    }
  },
  faults: [
    frameFault('frame-ready-without-delegate', 'The frame leaves delegate out of ec.ready.', 'ec.ready', [
      { remove: '$.params.delegate' },
    ]),
  ],
};

export const embeddedSilentAfterRefusal: Check = {
  id: 'ucp/embedded-silent-after-refusal',
  level: 'error',
  rule: 'A frame sends nothing more once its host has answered the handshake with an error.',
  source: ucp('embedded-protocol > Handshake'),
  advice: 'Read result.ucp.status. A host that refuses may not be one that should see the checkout.',
  judge: onEach(embeddedSessions, (session) => {
    const refusal = session.find(({ name, result }) => name === 'ready' && isErrorEnvelope(result.value));
    if (!refusal) return undefined;
    // A refused credential has to be escalated, also by one reading where the handshake asked for it.
    // And a frame that repeats ready until it is heard may have had one more on its way.
    const excused = at(refusal.rpc.value, 'params', 'auth') ? ['ready', 'error'] : ['ready'];
    const next = session.find(({ exchange, name }) => exchange.start > refusal.exchange.end && !excused.includes(name));
    return holds(!next, (next ?? refusal).rpc, `${next?.method} came after the host had refused the handshake.`, {
      whole: true,
    });
  }),
  faults: [
    {
      id: 'frame-ignores-refusal',
      summary: 'The frame starts although its host has refused the handshake.',
      culprit: 'page',
      scenario: 'conformance/ucp/embedded',
      rules: [{ on: { operation: 'ec.ready' }, response: [{ set: '$.result.ucp.status', to: 'success' }] }],
    },
  ],
};

function escalated(refusal: Posted, session: readonly Posted[]): Verdict | false {
  const next = session.find(({ exchange, name }) => exchange.start > refusal.exchange.end && !name.endsWith('.change'));
  // A host waits for the start. After that, it may have closed the frame before the error was sent.
  // An error that came before this refusal has ended the session already.
  if (!next)
    return (
      !session.some(({ name }) => name === 'start' || name === 'error') &&
      fail(refusal.rpc, 'The host has no credential, and the frame sent no error.')
    );
  if (next.name !== 'error')
    return fail(next.rpc, `The host has no credential, and the frame went on with ${next.method}.`);
  const params = inside(next.rpc, 'params');
  const errors = [params, inside(params, 'error')].flatMap((one) => messagesOf(one, 'error'));
  const fatal = errors.some(({ value }) => at(value, 'severity') === 'unrecoverable');
  return holds(fatal, params, `${next.method} has no unrecoverable error.`);
}

export const embeddedAuthEscalated: Check = {
  id: 'ucp/embedded-auth-escalated',
  level: 'error',
  rule: 'When its host cannot give a credential at all, a frame ends the session with an unrecoverable error.',
  source: ucp('embedded-protocol > Authentication'),
  advice: 'Ask again only after a recoverable error. Otherwise send ec.error or ep.cart.error, with a continue_url.',
  judge: onEach(embeddedSessions, (session) =>
    session
      .filter(
        ({ name, result }) => name === 'auth' && messagesOf(result, 'error').some((error) => !isRecoverable(error)),
      )
      .map((refusal) => escalated(refusal, session)),
  ),
  faults: [
    {
      ...frameFault(
        'frame-asks-again',
        'The frame asks again for a credential that its host does not have.',
        'ec.error',
        [{ merge: '$', with: { id: 'again', method: 'ec.auth', params: { type: 'oauth' } } }],
      ),
      scenario: 'transports/embedded-signed-in',
    },
  ],
};
