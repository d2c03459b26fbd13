import { judge } from '../src/core/check/judge.ts';
import { CATALOGUE } from '../src/setup/catalogue.ts';

const USUAL = { kind: 'http', protocol: 'ucp', from: 'assistant', to: 'checkout', at: 0, durationMs: 0 };

/** A trace made by hand. Unless an exchange says otherwise, it is a UCP call of the assistant's after the one before. */
export function traceOf(exchanges, known = {}) {
  return {
    exchanges: exchanges.map((one, id) => ({ ...USUAL, id, start: 10 * id, end: 10 * id + 1, ...one })),
    readers: CATALOGUE.readers,
    published: new Map(),
    ...known,
  };
}

export const answer = (status, body, headers = {}) => ({ status, headers, body: JSON.stringify(body) });

/** What one check of the catalogue makes of a trace. */
export async function statusIn(trace, id) {
  const only = CATALOGUE.checks.filter((check) => check.id === id);
  return (await judge(trace, only)).checks[0].status;
}
