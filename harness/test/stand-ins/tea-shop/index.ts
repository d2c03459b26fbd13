import { serve } from '../serve.ts';
import { mcpEndpoint } from './mcp.ts';
import { profile } from './negotiation.ts';
import { storefront } from './storefront.ts';

/**
 * A shop in German, written from the specs and sharing no code with our services: a single page whose tools answer in
 * prose, behind a cookie banner and a sign-in, and a UCP business over MCP alone.
 *
 * `locale` says how amounts are written. `orders` holds the completed checkouts. Set `agentCard` to the URL of a card,
 * and the profile lists that agent. With `takesCodes` it keeps discount codes, of which it knows none.
 *
 * To plant a bug: the page alone takes `promotion` percent off, or with `staleStock` sells what is sold out, and
 * `reprice` edits each checkout.
 */
export async function teaShop({ locale = 'de-DE', currency = 'EUR', countries = ['DE', 'AT'], ...more } = {}) {
  const shop = { locale, currency, countries, ...more, orders: [], url: '', agentCard: undefined };
  const [mcp, page] = [mcpEndpoint(shop), storefront(shop)];
  const server = await serve((request) => {
    if (request.path === '/.well-known/ucp') return [200, profile(shop), { 'cache-control': 'public, max-age=300' }];
    return request.path === '/api/ucp/mcp' ? mcp(request) : page(request);
  });
  return Object.assign(shop, server);
}
