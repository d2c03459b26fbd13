import { isDeepStrictEqual } from 'node:util';
import { at, listAt, objectAt, stringAt } from '@seamline/protocols/json';
import {
  awaitsAnswer,
  DELEGATION,
  DELEGATIONS,
  delegationIn,
  isEarly,
  isRequest,
  lacksParams,
} from '@seamline/protocols/ucp/embedded';
import { type Check, fail, holds, quoted, ucp } from '../../../core/check/check.ts';
import { inside, locate } from '../../../core/trace/message.ts';
import { onEach } from '../../on-each.ts';
import { embeddedMessages, type Posted, succeeded } from '../../readings/ucp/embedded.ts';
import { EMBEDDED_PURCHASE } from './fault.ts';

const METHOD_NOT_FOUND = -32601;

function handshakeFlaw({ rpc, result }: Posted): string | undefined {
  const [upgrade, credential] = [at(result.value, 'upgrade'), at(result.value, 'credential')];
  if (upgrade !== undefined && !at(upgrade, 'port')) return 'has an upgrade without a port';
  if (upgrade !== undefined) return credential === undefined ? undefined : 'has a credential beside an upgrade';
  return at(rpc.value, 'params', 'auth') && !stringAt(credential)
    ? 'lacks the credential that the frame asked for'
    : undefined;
}

function selectsDestination(method: unknown): boolean {
  const selected = stringAt(method, 'selected_destination_id');
  return selected !== undefined && listAt(method, 'destinations').some((one) => at(one, 'id') === selected);
}

function addressFlaw({ resource, result }: Posted): string | undefined {
  const methods = listAt(result.value, 'checkout', 'fulfillment', 'methods');
  if (!methods.some(selectsDestination)) return 'has no method that selects one of its destinations';
  const rest = (method: unknown): object => ({ ...objectAt(method), destinations: [], selected_destination_id: '' });
  const kept = (old: unknown): boolean => methods.some((one) => isDeepStrictEqual(rest(one), rest(old)));
  return listAt(resource.value, 'fulfillment', 'methods').every(kept)
    ? undefined
    : 'changes more of the methods than their destinations';
}

/** What a successful answer lacks, as the end of a sentence about it. */
function flawOf(posted: Posted): string | undefined {
  const { name, result } = posted;
  const checkout = objectAt(result.value, 'checkout');
  const instruments = at(checkout, 'payment', 'instruments');
  if (name === 'ready') return handshakeFlaw(posted);
  if (name === 'auth') return stringAt(result.value, 'credential') ? undefined : 'has no credential';
  switch (delegationIn(name)) {
    case DELEGATION.instruments:
      return Array.isArray(instruments) && Object.keys(checkout).length === 1
        ? undefined
        : 'is not an update of payment.instruments alone';
    case DELEGATION.credential:
      return listAt(instruments).some((one) => at(one, 'selected') === true && stringAt(one, 'credential', 'type'))
        ? undefined
        : 'has no selected instrument with a credential';
    case DELEGATION.address:
      return addressFlaw(posted);
    default:
      return undefined;
  }
}

export const embeddedAnswerFits: Check = {
  id: 'ucp/embedded-answer-fits',
  level: 'error',
  rule: "A host answers in the session's version with what was asked for. It knows ready, auth and the delegations that it asked for, gives an unknown method or a request without its params a JSON-RPC error, and answers no notification.",
  source: ucp('embedded-protocol > Response Handling'),
  advice:
    'Echo the version of the URL in ucp.version. Give a credential only after any upgrade, and a checkout only in the part that was delegated.',
  judge: onEach(embeddedMessages, (posted) => {
    const { exchange, terms, rpc, method, name, result } = posted;
    const answer = locate(exchange, 'response');
    if (isEarly(terms)) return undefined;
    if (at(rpc.value, 'id') === undefined)
      return holds(answer.value === undefined, answer, `The notification ${method} was answered.`);
    if (!awaitsAnswer(name, rpc.value)) return undefined;
    const asked = delegationIn(name);
    if (result.value === undefined) {
      const owed = asked ? terms.delegate.includes(asked) : isRequest(name);
      const unknown = owed && at(answer.value, 'error', 'code') === METHOD_NOT_FOUND;
      return holds(!unknown, answer, `The host does not know ${method}, which it has to.`);
    }
    if (!isRequest(name) || lacksParams(name, at(rpc.value, 'params')))
      return fail(result, `${method} is unknown or lacks its params, and got a result. Expected a JSON-RPC error.`);
    const known = !asked || [...DELEGATIONS, ...terms.delegate].includes(asked);
    const [version, flaw] = [inside(result, 'ucp', 'version'), succeeded(posted) && flawOf(posted)];
    return [
      holds(known || !succeeded(posted), result, `The host reports success for ${method}, which it was never given.`),
      holds(
        version.value === terms.version,
        version,
        `The session is in ${terms.version}, and the answer to ${method} in ${quoted(version.value)}.`,
      ),
      holds(!flaw, result, `The answer to ${method} ${flaw}.`),
    ];
  }),
  faults: [
    {
      id: 'host-answers-in-other-release',
      summary: "The host confirms another version than the one in the frame's URL.",
      culprit: 'assistant',
      scenario: EMBEDDED_PURCHASE,
      rules: [{ on: { operation: 'ec.ready' }, response: [{ set: '$.result.ucp.version', to: '2026-01-23' }] }],
    },
  ],
};
