import { expect, test } from 'vitest';
import { pageAttempts } from './attempts.ts';
import { successes } from './successes.ts';

const url = 'https://shop.example/';
const request = (to, status) => ({ kind: 'request', method: 'GET', url: to, digest: to, status });

function traceOf(output, effects = []) {
  const call = (query, deliberate) => ({
    ...{ kind: 'tool', protocol: 'webmcp', from: 'assistant', to: 'page', operation: 'search', deliberate },
    request: { url, tool: { name: 'search' }, input: { query } },
    response: { status: 'completed', output, observed: { effects, totals: [] } },
  });
  return { exchanges: [call('cup', false), call(7, true)] };
}

const outcomes = (trace) => pageAttempts(trace).map(({ outcome }) => outcome);

test.each([
  'Found 1 product',
  'Blue cup by Unknown Studio, $5',
  'Error coins, 3 in stock',
  { content: [{ type: 'text', text: 'Found 1 product' }] },
])('a page that answers %j has answered, and its tool is not known to work', (output) => {
  expect(outcomes(traceOf(output))).toEqual(['served']);
  expect(successes(traceOf(output)).get('search')).toEqual([]);
});

test.each([
  [{ isError: true }, 'refused'],
  [{ ok: false }, 'refused'],
  [{ success: false }, 'refused'],
  [{ error: { code: 7 } }, 'refused'],
  [{ errors: [{ message: 'db down' }], data: null }, 'refused'],
  [{ status: 500, message: 'Internal Server Error' }, 'refused'],
  [{ status: 200, error: null, errors: [] }, 'served'],
])('a call that answers %j is %s', (output, outcome) => {
  expect(outcomes(traceOf(output))).toEqual([outcome]);
});

test('a call has failed if its own request has, and not if only a tracker has', () => {
  expect(outcomes(traceOf('Try later', [request('https://api.shop.example/search', 503)]))).toEqual(['refused']);
  expect(outcomes(traceOf('One cup', [request('https://tracker.example/hit', 503)]))).toEqual(['served']);
});
