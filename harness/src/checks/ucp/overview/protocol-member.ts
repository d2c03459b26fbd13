import { at, isObject, type JsonPath, listAt, objectAt } from '@seamline/protocols/json';
import { hasPath } from '@seamline/protocols/shape';
import { platformProfile } from '@seamline/protocols/ucp/model/profile';
import { schemaIn, schemaOf } from '@seamline/protocols/ucp/model/schemas';
import { capabilitiesIn } from '@seamline/protocols/ucp/negotiate';
import { isOperation } from '@seamline/protocols/ucp/operations';
import { releaseOf } from '@seamline/protocols/ucp/releases/index';
import { scopesIn, strayUrlsIn } from '@seamline/protocols/ucp/scopes';
import { type Check, fail, orPass, PASS, quoted, ucp, type Verdict } from '../../../core/check/check.ts';
import { inside, type Located, locate } from '../../../core/trace/message.ts';
import type { Trace } from '../../../core/trace/trace.ts';
import { httpExchanges } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { AUGUST, onEachSince } from '../../on-each.ts';
import { type AnyResponse, everyResponse } from '../../readings/business/calls.ts';
import { messagesOf, sameTerms, textAt } from '../../readings/business/parts.ts';
import { toldWithWords } from '../../readings/business/refusal.ts';
import { type Twin, twinsApartFrom } from '../../readings/business/twins.ts';
import { isOwnChoice } from '../../readings/deal/turns.ts';
import { type UcpDocument, ucpDocuments } from '../../readings/ucp/documents.ts';
import { flawIn } from '../../readings/ucp/flaws.ts';
import { rpcAnswerOf } from '../../readings/ucp/mcp.ts';
import { platformOf } from '../../readings/ucp/negotiation.ts';
import { webhooks } from '../../readings/ucp/webhooks.ts';
import { dotted } from '../../schemas/conforms.ts';
import { PROTOCOL_MEMBER } from '../vendor/form.ts';

const SOURCE = ucp('overview > The ucp Protocol Namespace');
/** Below any other member, or one that UCP lacks, a vendor may have put a dictionary, whose key `ucp` is plain data. */
const STRUCTURED =
  /^(line_items|totals|buyer|context|order|adjustments|fulfillment|discounts|payment|products?|locations|messages|links|policies)$/;

/** At the root, an order is for a map inside `ucp`. Anywhere else it is for one beside it. */
function orderFaults(member: Located, holder: unknown): Verdict[] {
  const orders = inside(member, 'map_order');
  return Object.keys(objectAt(orders.value)).flatMap((name) => {
    const [order, map] = [inside(orders, name), at(holder, name)];
    if (!isObject(map)) return fail(order, `map_order is for ${quoted(name)}, which is no map here.`);
    const keys = listAt(order.value);
    return keys.flatMap((key, index) => {
      const flaw = !Object.hasOwn(map, textAt(key)) ? `, which ${name} lacks` : keys.indexOf(key) < index && ' twice';
      return flaw ? fail(inside(order, index), `map_order lists ${quoted(key)}${flaw}.`) : [];
    });
  });
}

type Message = Located & { role: string } & Pick<UcpDocument, 'schema'>;

function faultsAt(document: Message, scope: JsonPath): Verdict[] {
  const member = inside(document, ...scope, 'ucp');
  const name = dotted([...scope, 'ucp']);
  if (!isObject(member.value))
    return STRUCTURED.test(String(scope[0])) && document.schema && hasPath(document.schema, scope)
      ? [fail(member, `${name} is no object. That name is the protocol's.`)]
      : [];
  const strangers = Object.keys(member.value).filter((key) => key === 'ucp' || /^[a-z][\w-]*\.[\w.-]+$/.test(key));
  const holder = scope.length === 0 ? member.value : at(document.value, ...scope);
  return [
    ...strangers.map((key) =>
      fail(inside(member, key), `${name} holds ${quoted(key)}. Only UCP's own members go there.`),
    ),
    ...(document.role === 'request' ? [] : orderFaults(member, holder)),
  ];
}

const events = (trace: Trace): (Message & { release: string })[] =>
  webhooks(trace).map((order) => {
    const release = releaseOf(order.value);
    const schema = schemaOf('get_order', 'response', new Set(Object.keys(capabilitiesIn(order.value))), release);
    return { ...order, role: 'webhook', release: release?.version ?? '', schema };
  });

const sound: Check = {
  id: 'ucp/protocol-member-sound',
  level: 'error',
  rule: "From 2026-08-25, a ucp member is an object that holds neither another nor an extension's data, and its map_order names keys that are there, once each.",
  source: SOURCE,
  advice: "Put an extension's data beside ucp, and build map_order from the map as you send it.",
  judge: onEachSince(
    AUGUST,
    (trace) => [
      ...ucpDocuments(trace).flatMap((document) => (document.release ? { document, release: document.version } : [])),
      ...events(trace).map((document) => ({ document, release: document.release })),
    ],
    ({ document }) => orPass(scopesIn(document.value).flatMap((scope) => faultsAt(document, scope))),
  ),
  faults: [
    faultIn('ucp/unknown-members', 'order-of-absent-handler', 'The business ranks a handler that it does not offer.', {
      on: { operation: 'create_checkout', nth: 1 },
      response: [{ merge: '$.ucp', with: { map_order: { payment_handlers: ['com.example.wallet'] } } }],
    }),
  ],
};

const TWINS = [twinsApartFrom('ucp'), twinsApartFrom('context', 'payment')];

function besideTwin(call: Twin): Verdict {
  const what = at(call.request?.value, 'ucp') === undefined ? 'a payment hint' : 'a ucp member';
  if (!call.resource) return fail(call.answer, `With ${what}, the same request got ${toldWithWords(call)}.`);
  const errors = [call.resource, call.twin.resource].map((one) => messagesOf(one, 'error').length);
  if ((errors[0] ?? 0) > (errors[1] ?? 0))
    return fail(inside(call.resource, 'messages'), `With ${what}, the same request got an error.`);
  // A business may price by the handler that a hint names.
  return what === 'a payment hint'
    ? PASS
    : sameTerms(call.resource, call.twin.resource, 'A ucp member alone changed the checkout.');
}

const OBJECTION = /unknown|unexpected|unrecogni|unsupported|additional|extra|not.(allowed|permitted)|map_order/i;

/** A text without the names that have `ucp` in them, nor the paths to what an answer's own `ucp` holds. */
function withoutOwnNames(text: string): string {
  return text.replace(
    /dev\.ucp[\w.]*|ucp[.-](dev|agent)\b|ucp\W+(version|services|capabilities|payment_handlers|request_constraints)\b/g,
    '',
  );
}

/** The member of a `ucp` in a message that a refusal objects to, though its reader had to ignore it. */
function objectedTo(sent: unknown, refusal: string, ...others: string[]): string | undefined {
  const names = scopesIn(sent).flatMap((scope) => Object.keys(objectAt(sent, ...scope, 'ucp')));
  if (names.length === 0 || !OBJECTION.test(refusal)) return undefined;
  // In JSON, the escape of a line break would run into the next word.
  const text = withoutOwnNames(refusal.replace(/\\[nt]/g, ' '));
  const words = [...text.split(/\W+/), ...text.split(/[^\w-]+/)];
  return [...names.filter((name) => name === 'map_order' || !PROTOCOL_MEMBER.test(name)), ...others].find((name) =>
    words.includes(name),
  );
}

function byItself(call: AnyResponse, trace: Trace): Verdict | undefined {
  const { answer, code, request, outcome, operation, exchange } = call;
  const profile = code === 'profile_malformed' && platformOf(trace, call);
  const release = releaseOf(profile);
  if (release && schemaIn(release, platformProfile).safeParse(profile).success)
    return fail(answer, `The platform's profile meets its schema, and was refused with ${toldWithWords(call)}.`);
  const sent = at(request?.value, 'context', 'payment') !== undefined || scopesIn(request?.value).length > 0;
  const error = messagesOf(answer, 'error').find(({ value }) =>
    /\bucp\b|context\W+payment/.test(withoutOwnNames(textAt(value, 'path'))),
  );
  if (!sent) return undefined;
  if (error) return fail(error, `The business objects to ${quoted(at(error.value, 'path'))}, which it has to ignore.`);
  const errors = messagesOf(answer, 'error').map(({ value }) => value);
  const reasons = outcome ? [] : [at(answer.value, 'content'), at(rpcAnswerOf(exchange).value, 'error', 'message')];
  const said = outcome || at(answer.value, 'ucp') ? JSON.stringify([errors, reasons]) : exchange.response?.body;
  const name = objectedTo(request?.value, said ?? '', 'ucp');
  const flawed = name && isOperation(operation) && flawIn(trace)({ ...call, operation });
  return name && !flawed
    ? fail(answer, `The business objects to the member ${quoted(name)}, which it has to ignore.`)
    : undefined;
}

const ofBusiness = onEachSince(
  AUGUST,
  (trace): (AnyResponse | Twin)[] => [...TWINS.flatMap((twins) => twins(trace)), ...everyResponse(trace)],
  (call, trace) => ('twin' in call ? besideTwin(call) : byItself(call, trace)),
);

/** A platform says why it refuses something only to a webhook. What it loads shows in its own requests. */
function* ofPlatform(trace: Trace): Iterable<Verdict> {
  for (const { exchange, value, release } of events(trace)) {
    const { status = 0, body = '' } = exchange.kind === 'http' ? (exchange.response ?? {}) : {};
    const name = release >= AUGUST && [400, 422].includes(status) && objectedTo(value, body);
    if (name)
      yield fail(
        locate(exchange, 'response'),
        `The platform refused a webhook over ${quoted(name)}, which it has to ignore.`,
      );
  }
  const strays = new Set(
    everyResponse(trace).flatMap(({ resource, release }) => (release >= AUGUST ? strayUrlsIn(resource?.value) : [])),
  );
  for (const exchange of strays.size > 0 ? httpExchanges(trace) : []) {
    const { url } = exchange.request;
    if (strays.has(url) && exchange.operation.startsWith('GET ') && isOwnChoice(trace, exchange))
      yield fail(
        locate(exchange, 'request'),
        `The platform loaded ${quoted(url)}, which an Action has outside its config.`,
      );
  }
}

const ignored: Check = {
  id: 'ucp/unknown-input-ignored',
  level: 'error',
  rule: "From 2026-08-25, a business ignores what it does not know in a ucp member and in payment hints, and takes any platform's profile that meets the schema. A platform refuses no webhook over such a member, and loads no URL that an Action has outside its config.",
  source: SOURCE,
  advice: 'These are open lists. Skip an unknown member, hint or type of key, and a faulty map_order, and go on.',
  judge: (trace) => [...ofBusiness(trace), ...ofPlatform(trace)],
  faults: [
    faultIn(
      'ucp/unknown-members',
      'unknown-hint-refused',
      'The business refuses a payment hint that it does not know.',
      {
        on: { has: '$.context.payment' },
        answer: { status: 400, body: { code: 'invalid_request', content: 'Unknown handler.' } },
      },
    ),
  ],
};

export const PROTOCOL_MEMBER_CHECKS: readonly Check[] = [sound, ignored];
