import { parseJson, walk } from '@seamline/protocols/json';
import fc from 'fast-check';

export const SEEDED = { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 300) };

const ODD = ['', '__proto__', 'constructor', 'http://[', '%', '%E0%A4', '"', '\ud800', 'a\r\nb', '\0', 'é☃'];

export const rubbish = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom(null, -1, 1e300, [], {}, [null], ...ODD),
);

/** Those that a party reads, whether or not the sound message has them. */
const HEADERS =
  `accept authorization content-type content-digest content-encoding cookie origin idempotency-key request-id
  signature signature-input ucp-agent x-api-key a2a-version a2a-extensions mcp-protocol-version`.split(/\s+/);

const headerValue = fc
  .tuple(fc.constantFrom('', '', 'Bearer ', 'Basic ', 'profile="', 'sig1=(', 'sig1=:', 'sha-256=:'), fc.string())
  .map((parts) => parts.join('').trim());

export const damage = fc.record({
  which: fc.nat(),
  place: fc.nat(),
  value: rubbish,
  header: fc.option(headerValue, { freq: 2 }),
});

const nth = (list, place) => list[place % list.length];

/** Parameters, or the segments of a path, with one replaced. */
function withPart(text, separator, place, value) {
  const parts = text.split(separator);
  const written = typeof value === 'string' ? value : JSON.stringify(value);
  const encoded = written.startsWith('%') ? written : new URLSearchParams({ '': written }).toString().slice(1);
  return parts.with(place % parts.length, (/^.*?=/.exec(nth(parts, place))?.[0] ?? '') + encoded).join(separator);
}

/** A message with one header, or one value of its body or else of its URL, replaced. */
export function damaged(message, { place, value, header }) {
  if (header !== null) {
    const name = nth([...Object.keys(message.headers).filter((one) => one !== 'host'), ...HEADERS], place);
    return { ...message, headers: { ...message.headers, [name]: header } };
  }
  if (!message.body && message.url) {
    const { origin, pathname, search } = new URL(message.url);
    const rest = search
      ? `${pathname}?${withPart(search.slice(1), '&', place, value)}`
      : `/${withPart(pathname.slice(1), '/', place, value)}`;
    return { ...message, url: origin + rest };
  }
  const root = { body: parseJson(message.body) };
  if (root.body === undefined) return { ...message, body: withPart(message.body, '&', place, value) };
  const paths = [];
  walk(root.body, (_, path) => paths.push(['body', ...path]));
  const path = nth(paths, place);
  path.slice(0, -1).reduce((parent, key) => parent[key], root)[path.at(-1)] = value;
  return { ...message, body: JSON.stringify(root.body) };
}
