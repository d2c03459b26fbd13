import { isDeepStrictEqual } from 'node:util';
import { isSuccess } from '@seamline/protocols/http';
import { at, objectAt, sortedJson, stringAt } from '@seamline/protocols/json';
import { explanationIn } from '@seamline/protocols/ucp/errors';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { AUGUST_25 } from '@seamline/protocols/ucp/releases/2026-08-25/index';
import { tokenizerOperation } from '@seamline/protocols/ucp/tokenization';
import { type Check, fail, holds, quoted, ucp } from '../../../core/check/check.ts';
import type { Fault, Rule } from '../../../core/faults/fault.ts';
import { bodyOf, inside, type Located, locate } from '../../../core/trace/message.ts';
import { type HttpExchange, httpExchanges, type Trace, view } from '../../../core/trace/trace.ts';
import { onEachSince } from '../../on-each.ts';
import { profiles } from '../../readings/business/profiles.ts';
import { isSanctioned } from '../overview/namespaces.ts';

const SINCE = '2026-08-25';
const SOURCE = ucp('tokenization > Binding');

/** A handler chooses how long its tokens live. The guide speaks of five minutes and more. */
const FRESH_TOKEN_MS = 60_000;

interface TokenizerCall {
  exchange: HttpExchange;
  release: string;
  request: Located;
  succeeded: boolean;
  redeems: boolean;
  /** The request that the redeemed token was issued for. */
  issue?: Located;
  /** Whether that token may be used up, or past its life. */
  spent: boolean;
}

/** A request states no release. The earlier ones bound a token with `checkout_id`. */
const tokenizerCalls = view((trace: Trace): TokenizerCall[] => {
  const issues = new Map<unknown, Located>();
  const redeemed = new Set<Located>();
  const current = profiles(trace).length > 0 && profiles(trace).every(({ release }) => release >= SINCE);
  return httpExchanges(trace).flatMap((exchange) => {
    const operation = tokenizerOperation(exchange.request);
    if (!operation || !exchange.response) return [];
    const [request, redeems] = [locate(exchange, 'request'), operation === 'detokenize'];
    const issue = redeems ? issues.get(stringAt(request.value, 'token')) : undefined;
    if (!redeems) issues.set(stringAt(bodyOf(exchange, 'response'), 'token') ?? null, request);
    const typed = ['type', 'id'].some((name) => at((issue ?? request).value, 'binding', name) !== undefined);
    const succeeded = isSuccess(exchange.response.status);
    const spent = !!issue && (redeemed.has(issue) || exchange.at - issue.exchange.at > FRESH_TOKEN_MS);
    if (issue && succeeded) redeemed.add(issue);
    return {
      exchange,
      request,
      redeems,
      issue,
      spent,
      succeeded,
      release: typed || current ? SINCE : '',
    };
  });
});

function tokenizerFault(id: string, summary: string, rule: Rule, culprit: Fault['culprit'] = 'checkout'): Fault {
  return { id, summary, culprit, scenario: 'releases/tokenization', rules: [rule] };
}

const boundTo = ({ value }: Located): unknown[] => ['type', 'id'].map((name) => at(value, 'binding', name));
const isBound = (request: Located): boolean => boundTo(request).every((one) => stringAt(one));

/** Any vendor may have a capability, and UCP's own are known. */
function isCapability(name: string): boolean {
  return name.startsWith('dev.ucp.') ? isSanctioned(name, AUGUST_25) : /^[a-z][a-z\d-]*(\.[\w-]+){2,}$/.test(name);
}

const bindingSent: Check = {
  id: 'ucp/token-binding-sent',
  level: 'error',
  rule: 'From 2026-08-25, a request to a tokenizer has a binding with a capability for its type and an id that is not empty.',
  source: SOURCE,
  advice: 'Send binding: {type: "dev.ucp.shopping.checkout", id}, with identity beside it.',
  judge: onEachSince(SINCE, tokenizerCalls, ({ request }) => {
    const type = inside(request, 'binding', 'type');
    if (isBound(request))
      return holds(
        isCapability(String(type.value)),
        type,
        `The binding's type ${quoted(type.value)} names no capability.`,
      );
    const message = `The binding's type and id are ${quoted(boundTo(request))}. Both must be strings that are not empty.`;
    return fail(inside(request, 'binding'), message);
  }),
  faults: [
    tokenizerFault(
      'token-bound-to-nothing',
      'The assistant asks for a token with an empty binding id.',
      {
        on: { has: '$.credential', nth: 2 },
        request: [{ set: '$.binding.id', to: '' }],
      },
      'assistant',
    ),
  ],
};

/** Why a credential may not be given back, completing "for a request …". */
function objectionTo({ exchange, request, issue }: TokenizerCall): string | undefined {
  if (!issue) return undefined;
  if (sortedJson(boundTo(request)) !== sortedJson(boundTo(issue)))
    return `bound to ${quoted(boundTo(request))}, and the token is bound to ${quoted(boundTo(issue))}`;
  const [asking, owner] = [request, issue].map(({ value }) => stringAt(value, 'identity', 'access_token'));
  if (asking && owner && asking !== owner) return 'in the name of another participant than the token was issued to';
  // A client certificate shows in no trace, so only a tokenizer that is seen to take headers is held to them.
  const authenticated = (headers: object): boolean =>
    Object.keys(headers).some(
      (name) => /authorization|key|token|signature|cookie/.test(name) && name !== 'idempotency-key',
    );
  return authenticated(objectAt(issue.exchange.request, 'headers')) && !authenticated(exchange.request.headers)
    ? 'without any credential of its caller'
    : undefined;
}

const releasedAsBound: Check = {
  id: 'ucp/token-released-only-as-bound',
  level: 'error',
  rule: 'A tokenizer gives a credential back only for the very type and id that the token is bound to, for the participant that it was issued to, and to a caller who authenticates.',
  source: SOURCE,
  advice:
    'Store type, id and participant with the token, and compare whole strings. identity is a name, and proves nothing.',
  judge: onEachSince(SINCE, tokenizerCalls, (call) => {
    const objection = objectionTo(call);
    const message = `The tokenizer gave the credential back for a request ${objection}.`;
    return (
      !!objection &&
      holds(!call.succeeded, locate(call.exchange, 'response'), message, { cause: objection.split(' ')[0] })
    );
  }),
  faults: [
    tokenizerFault('binding-type-ignored', "The tokenizer compares a binding's id, and not its type.", {
      on: { has: '$.token', deliberate: true },
      request: [{ set: '$.binding.type', to: CAPABILITY.checkout }],
    }),
  ],
};

const takesAnyBinding: Check = {
  id: 'ucp/tokenizer-takes-any-binding',
  level: 'error',
  rule: 'A tokenizer does not refuse a sound binding for its type, its id or members that it does not know. A refusal counts as that if it speaks of the binding.',
  source: SOURCE,
  advice: 'Take type and id as opaque texts, look neither up, and ignore the other members.',
  judge: onEachSince(SINCE, tokenizerCalls, (call) => {
    const { exchange, request, succeeded, redeems, issue, spent } = call;
    if (!isBound(request) || (redeems && (!issue || spent || objectionTo(call)))) return undefined;
    const binding = at(request.value, 'binding');
    if (!String(stringAt(binding, 'type')).includes('.')) return undefined;
    // A refusal for another member may quote the whole request.
    const unquoted = (_: string, value: unknown): unknown => (isDeepStrictEqual(value, binding) ? undefined : value);
    const said = JSON.stringify(bodyOf(exchange, 'response'), unquoted) ?? exchange.response?.body ?? '';
    const blamed =
      !succeeded &&
      /binding|(checkout|resource|cart)[\W_]+([a-z\d]+[\W_]+){0,3}?(not.found|unknown|does not exist)|unknown.(checkout|resource)/i.test(
        said,
      );
    const words = explanationIn(bodyOf(exchange, 'response'));
    return holds(
      !blamed,
      locate(exchange, 'response'),
      `The tokenizer refused the valid binding ${quoted(boundTo(request))} with ${quoted(words)}.`,
    );
  }),
  faults: [
    tokenizerFault('binding-type-unknown', 'The tokenizer binds tokens to checkouts alone.', {
      on: { has: `$[?@.type=='com.example.booking']` },
      answer: { status: 400, body: { message: 'Unsupported binding type.' } },
    }),
  ],
};

export const TOKENIZATION_CHECKS: readonly Check[] = [bindingSent, releasedAsBound, takesAnyBinding];
