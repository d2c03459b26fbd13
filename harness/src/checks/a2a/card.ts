import { interfacesOf, isLegacyCard, securityAlternatives, spokenInterfaces } from '@seamline/protocols/a2a/interfaces';
import { isSecureUrl } from '@seamline/protocols/http';
import { at, listAt } from '@seamline/protocols/json';
import { a2a, type Check, fail, holds, OWN_RULE, PASS, quoted, untested } from '../../core/check/check.ts';
import { inside, locate } from '../../core/trace/message.ts';
import { faultIn } from '../faults/fault-in.ts';
import { type A2aCall, a2aCalls, isServed, isTurnedAway, speaksBinding } from '../readings/a2a/calls.ts';
import { agentCards } from '../readings/http/documents.ts';
import { interfacesAt } from './grounds.ts';
import { envelopeFlaw } from './invalid.ts';
import { editing } from './proving.ts';

export const cardCacheable: Check = {
  id: 'a2a/card-cacheable',
  level: 'warning',
  rule: 'A card of 1.0 is served with a max-age and an ETag.',
  source: a2a('8.6.1'),
  advice: 'Send Cache-Control: max-age=300, and an ETag made from the content of the card.',
  *judge(trace) {
    for (const card of agentCards(trace).filter(({ value }) => !isLegacyCard(value))) {
      const headers = card.exchange.response?.headers ?? {};
      const lacking = [
        !/max-age=/i.test(headers['cache-control'] ?? '') && 'Cache-Control: max-age',
        !headers.etag && 'ETag',
      ];
      yield holds(
        !lacking.some(Boolean),
        card,
        `The card's response headers lack ${lacking.filter(Boolean).join(' and ')}.`,
      );
    }
  },
  faults: [
    faultIn(
      'a2a/discovery',
      'card-without-etag',
      'The agent serves its card without an ETag.',
      editing('card', { header: 'etag' }),
    ),
  ],
};

export const interfaceSecure: Check = {
  id: 'a2a/interface-secure',
  level: 'error',
  rule: 'Every HTTP interface has an absolute HTTPS URL. Plain HTTP is allowed on loopback.',
  source: a2a('7.1'),
  advice: 'Put the public https:// address into the card, and not the one that the server binds behind its proxy.',
  *judge(trace) {
    for (const card of agentCards(trace)) {
      for (const { url, binding } of interfacesOf(card.value).filter((one) =>
        /^(JSONRPC|HTTP\+JSON)$/.test(one.binding),
      )) {
        yield holds(isSecureUrl(url), card, `The ${binding} interface is at ${quoted(url)}, which is no HTTPS URL.`);
      }
    }
  },
  faults: [
    faultIn(
      'a2a/discovery',
      'interface-in-clear',
      "The agent's card names an interface on plain HTTP.",
      editing('card', { set: '$.supportedInterfaces[1].url', to: 'http://agent.example/a2a' }),
    ),
  ],
};

/** What cards call each of the spec's bindings by mistake. */
const MISNOMERS: Readonly<Record<string, RegExp>> = {
  JSONRPC: /^json[-_ ]?rpc/i,
  'HTTP+JSON': /^(rest|https?)(\W|_|json|$)/i,
  GRPC: /^grpc$/i,
};

export const bindingNamed: Check = {
  id: 'a2a/binding-named',
  level: 'warning',
  rule: 'A card calls each binding JSONRPC, HTTP+JSON or GRPC, or else by a URI. To misname one of those and offer no other is an error, since no client can connect.',
  source: a2a('8.3.1'),
  advice:
    "Use the spec's name. Clients choose an interface by comparing this name letter for letter, and skip one that they do not know.",
  *judge(trace) {
    const isCore = (binding: string): boolean => Object.hasOwn(MISNOMERS, binding);
    for (const card of agentCards(trace)) {
      const bindings = interfacesOf(card.value).flatMap(({ binding }) => binding || []);
      for (const binding of bindings) {
        const [meant] = Object.entries(MISNOMERS).find(([, misnomer]) => misnomer.test(binding)) ?? [];
        const remedy = meant ? `The spec's name is ${quoted(meant)}.` : 'Name a binding of your own by a URI.';
        yield holds(
          isCore(binding) || URL.canParse(binding),
          inside(card, isLegacyCard(card.value) ? 'preferredTransport' : 'supportedInterfaces'),
          `The card offers the transport ${quoted(binding)}, which A2A does not define. ${remedy}`,
          { cause: binding, level: meant && !bindings.some(isCore) ? 'error' : 'warning' },
        );
      }
    }
  },
  faults: [
    faultIn(
      'a2a/discovery',
      'binding-called-rest',
      "The agent's card calls its HTTP+JSON interface REST.",
      editing('card', { set: "$.supportedInterfaces[?@.protocolBinding=='HTTP+JSON'].protocolBinding", to: 'REST' }),
    ),
  ],
};

export const schemesDefined: Check = {
  id: 'a2a/security-schemes-defined',
  level: 'warning',
  rule: 'Every scheme that a card or one of its skills requires is defined, in a form that a client can read.',
  source: OWN_RULE,
  advice: 'Name only keys of securitySchemes. In 1.0 each has one member, such as httpAuthSecurityScheme.',
  *judge(trace) {
    for (const card of agentCards(trace)) {
      const schemes = inside(card, 'securitySchemes');
      const required = [card.value, ...listAt(card.value, 'skills')].flatMap(securityAlternatives).flat();
      for (const name of new Set([...required, ...Object.keys(Object(schemes.value))])) {
        const readable = Object.keys(Object(at(schemes.value, name))).some((key) => /^type$|SecurityScheme$/.test(key));
        yield holds(readable, inside(schemes, name), `The card does not say what the scheme ${quoted(name)} is.`);
      }
    }
  },
  faults: [
    faultIn(
      'a2a/discovery',
      'scheme-undefined',
      "The agent's card requires a security scheme that it does not define.",
      editing('card', {
        merge: '$.skills[0]',
        with: { securityRequirements: [{ schemes: { sso: { list: ['buy'] } } }] },
      }),
    ),
  ],
};

function trouble({ exchange }: A2aCall): string {
  return exchange.response
    ? `answered ${exchange.response.status}, and nothing that the binding knows`
    : 'gave no answer';
}

export const interfaceServed: Check = {
  id: 'a2a/interface-served',
  level: 'error',
  rule: 'Every interface that a card declares is there, and speaks the binding that the card gives it.',
  source: a2a('8.3.1'),
  advice: "Build the card's URLs from the routes that the server mounts.",
  *judge(trace) {
    const tried = new Map<string, A2aCall[]>();
    for (const call of a2aCalls(trace).filter((one) => one.method && !one.exchange.network && !isTurnedAway(one))) {
      const [entry] = interfacesAt(trace, call).filter(({ version }) => version === call.version);
      // A web framework may turn a broken envelope away before the agent sees it.
      if (!entry || (call.exchange.response && !isServed(call)) || envelopeFlaw(call)) continue;
      const name = `${entry.binding} interface of ${entry.version} at ${entry.url}`;
      tried.set(name, tried.get(name) ?? []);
      tried.get(name)?.push(call);
    }
    for (const [name, calls] of tried) {
      const [first] = calls;
      // One request that fails says little about a whole interface.
      if (calls.some(speaksBinding)) yield PASS;
      else if (first && calls.length > 1)
        yield fail(locate(first.exchange, 'response'), `Asked for ${first.method}, the ${name} ${trouble(first)}.`, {
          cause: name,
        });
    }
    for (const { value } of tried.size > 0 ? agentCards(trace) : []) {
      const spoken = spokenInterfaces(value).map((one) => JSON.stringify(one));
      const other = interfacesOf(value).find((one) => !spoken.includes(JSON.stringify(one)));
      if (other)
        yield untested(
          `The card also offers ${quoted(other.binding)} in A2A ${other.version}, which Seamline does not speak.`,
        );
    }
  },
  faults: [
    faultIn(
      'a2a/unknown-tasks',
      'interface-not-mounted',
      'The agent declares HTTP+JSON, and its server has no such routes.',
      editing('card', { replace: /a2a\/rest/, with: 'api' }),
    ),
  ],
};
