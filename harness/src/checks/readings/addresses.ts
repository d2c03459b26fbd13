import { interfacesOf } from '@seamline/protocols/a2a/interfaces';
import { OPERATIONS } from '@seamline/protocols/ucp/operations';
import { serviceOffers } from '@seamline/protocols/ucp/profile';
import { type Exchange, type HttpExchange, type Trace, view } from '../../core/trace/trace.ts';
import { a2aCalls } from './a2a/calls.ts';
import { agentCards, businessProfiles } from './http/documents.ts';
import { ucpCalls } from './ucp/calls.ts';

/** Where a call should have gone, by the receiver's profile or card. */
export interface Address {
  exchange: HttpExchange;
  declared: readonly string[];
  /** It went elsewhere, and the server had no such route. */
  missed: boolean;
  /** Those of them whose path it has. */
  fitting: readonly string[];
}

/** Origins are not compared, since a proxy may stand in between. */
function pathOf(url: string): string | undefined {
  return URL.parse(url)?.pathname.replace(/\/$/, '');
}

/** `below` is how the path goes on after the endpoint. Without it, the endpoint is the whole URL. */
function addressOf(exchange: HttpExchange, endpoints: readonly string[], below?: string): Address[] {
  const declared = [...new Set(endpoints)].filter((url) => URL.canParse(url));
  const called = pathOf(exchange.request.url);
  const fitting = declared.filter((url) => (below ? called?.startsWith(pathOf(url) + below) : called === pathOf(url)));
  const unrouted = [404, 405].includes(exchange.response?.status ?? 0);
  return declared.length > 0 ? [{ exchange, declared, fitting, missed: unrouted && fitting.length === 0 }] : [];
}

/** The calls whose receiver has said, in this trace, where it takes them. */
export const addresses = view((trace: Trace): Map<Exchange, Address> => {
  const offers = [...new Set(businessProfiles(trace).map(({ value }) => value))].flatMap((one) => serviceOffers(one));
  const interfaces = [...new Set(agentCards(trace).map(({ value }) => value))].flatMap((card) => interfacesOf(card));
  const ucp = ucpCalls(trace).flatMap(({ exchange, transport, operation }) => {
    if (transport === 'a2a') return [];
    const endpoints = offers.flatMap((offer) => (offer.transport === transport && offer.endpoint) || []);
    return addressOf(exchange, endpoints, transport === 'rest' ? OPERATIONS[operation].path.split(':')[0] : undefined);
  });
  const a2a = a2aCalls(trace).flatMap(({ exchange, binding }) => {
    const endpoints = interfaces.flatMap((one) => (one.binding === binding ? one.url : []));
    return addressOf(exchange, endpoints, binding === 'JSONRPC' ? undefined : '/');
  });
  return new Map([...ucp, ...a2a].map((address) => [address.exchange, address]));
});
