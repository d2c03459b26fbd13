import { recordedTrace } from '../src/features/recording/recorded-trace.ts';
import { CATALOGUE } from '../src/setup/catalogue.ts';
import { statusIn } from './traces.ts';

export const SHOP = 'https://shop.example';
export const PLATFORM = 'https://platform.example/profile.json';
export const version = '2026-08-25';
export const ucp = { version };
/** When a recording begins, in seconds. */
export const BEGINNING = 1e9;

/** One entry of a recording. A route is a method and a URL, which may be relative to the shop. */
export function entry(route, sent, answer, { status = 200, headers = {}, asked = {} } = {}) {
  const [method, url] = route.split(' ');
  const isForm = sent instanceof URLSearchParams;
  const own = isForm ? { 'content-type': 'application/x-www-form-urlencoded' } : {};
  const body = isForm ? String(sent) : JSON.stringify(sent);
  return {
    request: { method, url: new URL(url, SHOP).href, headers: { ...own, ...asked }, body },
    response: { status, headers, body: JSON.stringify(answer) ?? '' },
  };
}

/** An entry in which the platform names itself. */
export const ucpEntry = (route, sent, answer, more = {}) =>
  entry(route, sent, answer, { ...more, asked: { 'ucp-agent': `profile="${PLATFORM}"`, ...more.asked } });

export const checkout = (more) => ({ ucp, id: 'c', status: 'incomplete', currency: 'USD', ...more });
export const envelope = (code) => ({ ucp: { version, status: 'error' }, messages: [{ type: 'error', code }] });

export const file = (url, document) => entry(`GET ${url}`, undefined, document);
export const profile = (members = {}, url = '/.well-known/ucp') => file(url, { ucp: { version, ...members } });
export const create = (sent, shown = {}) => ucpEntry('POST /checkout-sessions', sent, checkout(shown));
export const read = (shown, more = {}) => ucpEntry('GET /checkout-sessions/c', undefined, checkout(shown), more);
export const search = (sent, ...products) => ucpEntry('POST /catalog/search', sent, { ucp, products });

/** A get_cart over MCP. `answer` has the `result` or the `error`. */
export function overMcp(answer, status = 200) {
  const params = { name: 'get_cart', arguments: { meta: { 'ucp-agent': { profile: PLATFORM } }, id: 'c' } };
  const rpc = { jsonrpc: '2.0', id: 1 };
  return entry('POST /mcp', { ...rpc, method: 'tools/call', params }, { ...rpc, ...answer }, { status });
}

/** The status of a check on a recording. An id without a prefix is one of UCP's. */
export function statusOn(id, ...entries) {
  const timed = entries.flat().map((one, index) => ({ durationMs: 1, ...one, at: BEGINNING * 1000 + 10 * index }));
  return statusIn(recordedTrace(timed, CATALOGUE).trace, id.includes('/') ? id : `ucp/${id}`);
}
