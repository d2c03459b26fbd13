import { expect, test } from 'vitest';
import { lockChanges } from './lock-changes.ts';

function broken(part, before, after) {
  const lock = (document) => ({ formatVersion: 1 as const, [part]: { document, keyIds: [] } });
  return lockChanges(lock(before), lock(after))
    .filter(({ breaking }) => breaking)
    .map(({ subject, description }) => `${subject} ${description}`);
}

const skill = (more, card = {}) => ({ skills: [{ id: 's', ...more }], ...card });
const legacy = (more) => ({ protocolVersion: '0.3.0', url: '{agent}/rpc', ...more });
const rpc = (url, protocolVersion = '1.0') => ({ url, protocolBinding: 'JSONRPC', protocolVersion });
const extension = (more) => ({ capabilities: { extensions: [{ uri: 'x', ...more }] } });
const oauth = (flow) => ({ securitySchemes: { o: { type: 'oauth2', flows: { authorizationCode: flow } } } });

test.each([
  [
    skill({ inputModes: ['text/plain', 'image/png'] }),
    skill({ inputModes: ['text/plain'] }),
    'agent skill s, input mode image/png was removed',
  ],
  [
    skill({}, { defaultOutputModes: ['a', 'b'] }),
    skill({ outputModes: ['a'] }, { defaultOutputModes: ['a', 'b'] }),
    'agent skill s, output mode b was removed',
  ],
  [skill({}), skill({ security: [{ o: ['admin'] }] }), 'agent skill s now needs authentication'],
  [
    legacy({ additionalInterfaces: [{ url: '/v1', transport: 'GRPC' }] }),
    legacy({}),
    'agent interface GRPC 0.3 was removed',
  ],
  [legacy({}), { supportedInterfaces: [rpc('{agent}/rpc')] }, 'agent interface JSONRPC 0.3 was removed'],
  [
    { supportedInterfaces: [rpc('/a'), rpc('/b')] },
    { supportedInterfaces: [rpc('/b')] },
    'agent interface JSONRPC 1.0 is no longer at /a',
  ],
  [
    { supported_interfaces: [rpc('/a')] },
    { supported_interfaces: [rpc('/b')] },
    'agent interface JSONRPC 1.0 moved from /a to /b',
  ],
  [{ supportsAuthenticatedExtendedCard: true }, {}, 'agent capability extendedAgentCard was removed'],
  [
    { security: [{ o: ['a'] }] },
    { security: [{ o: ['a', 'b'] }] },
    'agent no longer accepts the credentials {"o":["a"]}',
  ],
  [
    oauth({}),
    oauth({ pkceRequired: true }),
    'agent security scheme o, flow authorizationCode changed its pkceRequired from nothing to true',
  ],
  [extension({}), extension({ params: { most: 1 } }), 'agent extension x changed its params from {} to {"most":1}'],
  [
    extension({ params: { capabilities: { c: [{ version: '1' }] } } }),
    extension({ params: { capabilities: { c: [{ version: '2' }] } } }),
    'agent capability c 1 was removed',
  ],
  [{ region: 'eu' }, { region: 'us' }, 'agent changed its region from "eu" to "us"'],
])('a card: %j becoming %j is breaking', (before, after, expected) => {
  expect(broken('card', before, after)).toEqual([expected]);
});

test.each([
  [
    skill({ tags: ['a'] }, { name: 'A', version: '1' }),
    skill({ description: 'New' }, { name: 'B', version: '2', region: 'eu' }),
  ],
  [skill({ inputModes: ['image/png'] }), skill({}, { defaultInputModes: ['image/*'] })],
  [{ security: [{ o: ['a', 'b'], key: [] }] }, { security: [{ o: ['b'] }] }],
  [oauth({ scopes: { a: 'Reads' } }), oauth({ scopes: { a: 'Looks', b: 'Writes' } })],
  [
    legacy({
      supportsAuthenticatedExtendedCard: true,
      security: [{ api_key: [] }],
      securitySchemes: { api_key: { type: 'apiKey', in: 'header', name: 'K' } },
    }),
    {
      supportedInterfaces: [rpc('{agent}/rpc'), rpc('{agent}/rpc', '0.3')],
      capabilities: { extendedAgentCard: true },
      securityRequirements: [{ schemes: { api_key: {} } }],
      securitySchemes: { api_key: { apiKeySecurityScheme: { location: 'header', name: 'K' } } },
    },
  ],
])('a card: %j becoming %j is compatible', (before, after) => {
  expect(broken('card', before, after)).toEqual([]);
});

const handler = (more) => ({ ucp: { payment_handlers: { pay: [{ id: 'p', ...more }] } } });
const card = (constraints?) => handler({ available_instruments: [{ type: 'card', constraints }] });
const brands = (...names) => card({ properties: { brand: { enum: names } } });
const capability = (more) => ({ ucp: { capabilities: { 'com.shop.wrap': [more] } } });
const january = (transports, ...ids) => ({
  ucp: { services: { shopping: transports } },
  payment: { handlers: ids.map((id) => ({ id })) },
});
const [rest, mcp] = [{ endpoint: '/rest' }, { endpoint: '/mcp' }];

test.each([
  [
    card({ brands: ['visa', 'amex'] }),
    card({ brands: ['visa'] }),
    'payment handler pay p, instrument card.brand no longer accepts "amex"',
  ],
  [card(), brands('visa'), 'payment handler pay p, instrument card.brand now accepts only "visa"'],
  [handler({}), card(), 'payment handler pay p now takes only the instruments that it lists'],
  [
    handler({ config: { allowed_countries: ['DE', 'FR'] } }),
    handler({ config: { allowed_countries: ['DE'] } }),
    'payment handler pay p changed its config from {"allowed_countries":["DE","FR"]} to {"allowed_countries":["DE"]}',
  ],
  [
    capability({ config: { allows_multi_destination: { shipping: true } } }),
    capability({}),
    'capability com.shop.wrap changed its config from {"allows_multi_destination":{"shipping":true}} to {}',
  ],
  [
    capability({ schema: '/1' }),
    capability({ schema: '/2' }),
    'capability com.shop.wrap changed its schema from "/1" to "/2"',
  ],
  [capability({ extends: ['a', 'b'] }), capability({ extends: 'a' }), 'capability com.shop.wrap no longer extends b'],
  [january({ rest, mcp }, 'a'), january({ rest }, 'a'), 'service shopping mcp was removed'],
  [january({ rest }, 'a', 'b'), january({ rest }, 'a'), 'handler b was removed'],
])('a profile: %j narrowing to %j is breaking', (before, after, expected) => {
  expect(broken('profile', before, after)).toEqual([expected]);
});

test.each([
  [card({ brands: ['visa'] }), brands('amex', 'visa')],
  [brands('visa'), handler({ spec: 'https://pay.example/docs' })],
  [handler({ config: { allowed_countries: ['DE'] } }), handler({ config: { allowed_countries: ['FR', 'DE'] } })],
  [
    capability({ extends: 'a' }),
    capability({ extends: ['a', 'b'], config: { allows_multi_destination: { pickup: true } } }),
  ],
  [capability({ config: { scopes: { a: {} } } }), capability({})],
  [january({ rest }, 'a'), january({ rest, mcp }, 'b', 'a')],
])('a profile: %j widening to %j is compatible', (before, after) => {
  expect(broken('profile', before, after)).toEqual([]);
});
