import { json } from '../serve.ts';
import { CHECKOUT, HANDLERS, refusal, SEARCH, VERSION } from './business.ts';

const FULFILLMENT = 'dev.ucp.shopping.fulfillment';
const SITE = `https://ucp.dev/${VERSION}`;

const entry = (page, file, more) => [
  { version: VERSION, spec: `${SITE}/specification/${page}`, schema: `${SITE}/schemas/shopping/${file}.json`, ...more },
];
const CAPABILITIES = {
  [CHECKOUT]: entry('checkout', 'checkout'),
  [FULFILLMENT]: entry('fulfillment', 'fulfillment', { extends: CHECKOUT }),
  [SEARCH]: entry('catalog/search', 'catalog_search'),
};

export function profile({ url, agentCard, takesCodes }) {
  const service = { version: VERSION, spec: `${SITE}/specification/overview` };
  const services = [
    {
      ...service,
      transport: 'mcp',
      endpoint: `${url}/api/ucp/mcp`,
      schema: `${SITE}/services/shopping/mcp.openrpc.json`,
    },
    ...(agentCard ? [{ ...service, transport: 'a2a', endpoint: agentCard }] : []),
  ];
  const discount = takesCodes && { 'dev.ucp.shopping.discount': entry('discount', 'discount', { extends: CHECKOUT }) };
  const registries = { services: { 'dev.ucp.shopping': services }, capabilities: { ...CAPABILITIES, ...discount } };
  return { ucp: { version: VERSION, ...registries, payment_handlers: HANDLERS } };
}

/** The platform's `ucp`, or the transport error as `failure: [status, code]`. Only this machine is ever called. */
export async function platformAt(address) {
  if (!URL.canParse(address) || new URL(address).hostname !== '127.0.0.1') {
    return { failure: [400, 'invalid_profile_url'] };
  }
  const response = await fetch(address, { redirect: 'error' }).catch(() => undefined);
  if (!response?.ok) return { failure: [424, 'profile_unreachable'] };
  const ucp = json(await response.text())?.ucp;
  if (!ucp?.version || !ucp.services) return { failure: [422, 'profile_malformed'] };
  return ucp.version === VERSION ? { ucp } : { failure: [422, 'version_unsupported'] };
}

/** Runs an operation under the capabilities that both sides have. */
export function negotiated(platform, { capability, run }, input) {
  const shared = (name) => platform.capabilities?.[name]?.some(({ version }) => version === VERSION);
  // Nothing here can be bought without being shipped.
  const names = capability === CHECKOUT ? [CHECKOUT, FULFILLMENT] : [capability];
  if (!names.every(shared)) return refusal('capabilities_incompatible', `Benötigt wird: ${names.join(', ')}.`);
  const capabilities = Object.fromEntries(names.map((name) => [name, [{ version: VERSION }]]));
  const payment_handlers = capability === CHECKOUT ? HANDLERS : undefined;
  return { ucp: { version: VERSION, capabilities, payment_handlers }, ...run(input) };
}
