import { recordedTrace } from '../src/features/recording/recorded-trace.ts';
import { CATALOGUE } from '../src/setup/catalogue.ts';
import { statusIn } from './traces.ts';

export const SHOP = 'https://shop.example';
export const PLATFORM = 'https://platform.example/profile.json';
export const version = '2026-08-25';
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

/** The status of a check on a recording. An id without a prefix is one of UCP's. */
export function statusOn(id, ...entries) {
  const timed = entries.flat().map((one, index) => ({ durationMs: 1, ...one, at: BEGINNING * 1000 + 10 * index }));
  return statusIn(recordedTrace(timed, CATALOGUE).trace, id.includes('/') ? id : `ucp/${id}`);
}
