import { profileUrlIn } from '@seamline/protocols/ucp/agent-header';
import { isOperation } from '@seamline/protocols/ucp/operations';
import { methodsAt } from '@seamline/protocols/ucp/rest';
import { type Check, fail, PASS, ucp, type Verdict } from '../../core/check/check.ts';
import { locate } from '../../core/trace/message.ts';
import { httpExchanges, type Trace } from '../../core/trace/trace.ts';
import { AUGUST } from '../on-each.ts';
import { type Address, addresses } from '../readings/addresses.ts';
import { profiles } from '../readings/business/profiles.ts';
import { isOwnChoice } from '../readings/deal/turns.ts';
import { ucpCalls } from '../readings/ucp/calls.ts';
import { releaseOfCall } from '../readings/ucp/negotiation.ts';

const originOf = (url: string): string => new URL(url).origin;

function wentElsewhere({ exchange, declared }: Address, level?: 'warning'): Verdict {
  const { operation, request, response, to } = exchange;
  const message = `${operation} went to ${request.url} and got HTTP ${response?.status}. The ${to} declares ${declared.join(' and ')}.`;
  return fail(locate(exchange, 'request'), message, { level });
}

/**
 * The calls that were answered where nothing was declared. Off HTTPS a proxy may stand in between, and a host that the
 * profile does not know may be another business.
 */
function* answeredElsewhere(trace: Trace): Iterable<Verdict> {
  const calls = ucpCalls(trace).flatMap((call) => {
    const address = call.transport !== 'a2a' && addresses(trace).get(call.exchange);
    const secure = address && [call.exchange.request.url, ...address.declared].every((url) => url.startsWith('https:'));
    return secure && isOwnChoice(trace, call.exchange) && releaseOfCall(trace, call).version >= AUGUST ? address : [];
  });
  const astray = calls.filter(
    ({ exchange, fitting }) => !fitting.map(originOf).includes(originOf(exchange.request.url)),
  );
  const homes = profiles(trace).map(({ exchange }) => exchange.request.url);
  for (const address of astray.filter(({ missed }) => !missed)) {
    const known = [...homes, ...address.declared].map(originOf).includes(originOf(address.exchange.request.url));
    if (known || astray.length === calls.length) yield wentElsewhere(address, known ? undefined : 'warning');
  }
}

/** A business may have operations of its own on an order, and a list of checkouts or carts. */
function* underOtherMethod(trace: Trace): Iterable<Verdict> {
  for (const exchange of httpExchanges(trace)) {
    const { operation, request, to } = exchange;
    if (to !== 'checkout' || isOperation(operation) || !request.headers['ucp-agent']) continue;
    const { pathname } = new URL(request.url);
    const [methods, { method }] = [methodsAt(pathname), request];
    const own = /\/orders\//.test(pathname) || (method === 'GET' && /\/(checkout-sessions|carts)$/.test(pathname));
    if (methods.length === 0 || [...methods, 'HEAD', 'OPTIONS'].includes(method) || own) continue;
    const call = {
      exchange,
      operation,
      transport: 'rest',
      profileUrl: profileUrlIn(request.headers['ucp-agent']),
      outcome: locate(exchange, 'response'),
    } as const;
    if (isOwnChoice(trace, exchange) && releaseOfCall(trace, call).version >= AUGUST)
      yield fail(
        locate(exchange, 'request'),
        `${operation} has a method that UCP does not define there. Expected ${methods.join(' or ')}.`,
      );
  }
}

export const declaredEndpointUsed: Check = {
  id: 'handoff/declared-endpoint-used',
  level: 'error',
  rule: "A client calls the endpoint that the business's profile or the agent's card declares. From UCP 2026-08-25 that holds over HTTPS also where another URL answers, and each operation goes under its own method.",
  source: ucp('overview > Endpoint Resolution'),
  advice: "Take the URL from the profile or the card. Over REST, append the operation's path to it.",
  *judge(trace) {
    for (const address of addresses(trace).values()) yield address.missed ? wentElsewhere(address) : PASS;
    yield* answeredElsewhere(trace);
    yield* underOtherMethod(trace);
  },
  faults: [
    {
      id: 'assistant-calls-wrong-url',
      summary: 'The assistant adds a path of its own to the endpoint in the profile.',
      culprit: 'assistant',
      scenario: 'journeys/rest-alone',
      rules: [{ on: { operation: 'profile' }, response: [{ replace: /("endpoint":"[^"]+)/g, with: '$1/api' }] }],
    },
  ],
};
