import { isObject, walk } from '@seamline/protocols/json';
import { bodyOf } from '../trace/message.ts';
import type { Trace } from '../trace/trace.ts';

const SECRET_HEADERS = ['authorization', 'x-api-key', 'cookie', 'set-cookie'];
const CREDENTIAL_MEMBERS: readonly PropertyKey[] = ['token', 'number', 'cryptogram'];

function secretsIn({ exchanges }: Trace): string[] {
  const secrets = new Set<string>();
  for (const exchange of exchanges) {
    if (exchange.kind !== 'http') continue;
    for (const side of ['request', 'response'] as const) {
      const { headers = {}, body = '' } = exchange[side] ?? {};
      for (const name of SECRET_HEADERS) secrets.add(headers[name]?.replace(/^(Bearer|Basic) /i, '') ?? '');
      if (!body.includes('credential')) continue;
      walk(bodyOf(exchange, side), (value, path) => {
        if (typeof value === 'string' && path.at(-2) === 'credential' && CREDENTIAL_MEMBERS.includes(path.at(-1) ?? ''))
          secrets.add(value);
      });
    }
  }
  return [...secrets].filter(Boolean).sort((a, b) => b.length - a.length);
}

/** Replaces the trace's secrets in every text of a value. Equal secrets get equal placeholders. */
export function redact<Value>(value: Value, trace: Trace): Value {
  const secrets = secretsIn(trace);
  function clean(item: unknown): unknown {
    if (typeof item === 'string')
      return secrets.reduce((text, secret, index) => text.replaceAll(secret, `[secret-${index + 1}]`), item);
    if (Array.isArray(item)) return item.map(clean);
    return isObject(item)
      ? Object.fromEntries(Object.entries(item).map(([key, member]) => [key, clean(member)]))
      : item;
  }
  // Only texts change, so the type stays.
  return secrets.length > 0 ? (clean(value) as Value) : value;
}
