import { expect, test } from 'vitest';
import { PLAIN } from '../text/terminal.ts';
import { untestedOf } from '../verdict/untested.ts';
import { checkReport } from './check-list.ts';
import { listReport } from './list.ts';

const finding = (check, level, spec = 'UCP') => ({
  ...{ check, level, culprit: 'checkout', from: 'checkout', to: 'assistant', cause: '', occurrences: 2 },
  ...{ message: `It breaks ${check}.`, advice: 'Mend it.', source: { spec, section: 'checkout' }, consequences: [] },
});
const run = (more) => ({
  name: 'A probe',
  ok: true,
  rerun: '',
  expected: [],
  exchanges: [],
  checks: [],
  findings: [],
  ...more,
});
const unplayed = (reason, ...ids) =>
  run({ untested: { reason, offered: true }, checks: ids.map((id) => ({ id, status: 'untested', reason })) });

test('the summary gives what works, the worst three by harm and reach, and the setting that tests the most', () => {
  const [header, schema, cache] = [
    finding('ucp/header', 'error'),
    finding('ucp/a-schema', 'error'),
    finding('ucp/cache', 'warning'),
  ];
  const attempts = ['served', 'refused'].map((outcome, index) => ({
    party: 'checkout',
    operation: `call_${index}`,
    outcome,
  }));
  const runs = [
    run({ findings: [cache, header, schema], attempts }),
    run({ findings: [cache, header, finding('ucp/paid-twice', 'error', 'Seamline')] }),
    unplayed('Set shop.discountCode in the config.', 'ucp/a'),
    unplayed('It places an order. Pass --allow-orders.', 'ucp/b', 'ucp/c'),
    unplayed('Testing this sends the agent messages that it could act on. Pass --allow-orders.', 'a2a/d'),
    run({ untested: { reason: 'The profile offers no mcp transport.', offered: false } }),
  ];
  const text = checkReport({ runs, durationMs: 1000 }, { paint: PLAIN });
  expect(text).toContain('It breaks ucp/header. (seen 4 times)\n  Fix: Mend it. (UCP, checkout)\n');
  expect(text.slice(text.indexOf('Summary'))).toBe(`Summary
  Works      The checkout served call_0.
  Fix first  ✗ ucp/paid-twice: It breaks ucp/paid-twice.
             ✗ ucp/header: It breaks ucp/header.
             ✗ ucp/a-schema: It breaks ucp/a-schema.
  Test more  With --allow-orders: 3 more checks and 2 more probes can run.

3 errors, 1 warning, 0 checks passed (2 of 5 probes ran, 1.0 s)
`);
});

test('a probe that passed some checks before it had to stop is counted as run in part', () => {
  const begun = { ...unplayed('Pass --allow-orders.'), checks: [{ id: 'ucp/a', status: 'passed' }] };
  const runs = [run(), begun, unplayed('Pass --allow-orders.', 'ucp/b')];
  expect(checkReport({ runs, durationMs: 0 }, { paint: PLAIN })).toContain('(1 of 3 probes ran, and 1 in part, 0.0 s)');
});

test('a check whose findings the baseline accepts is counted as accepted, and not as failed', () => {
  const runs = [run({ known: [finding('ucp/header', 'error')], checks: [{ id: 'ucp/header', status: 'failed' }] })];
  expect(checkReport({ runs, durationMs: 0 }, { paint: PLAIN })).toContain('Checks\n  ucp  1 accepted\n\n0 errors');
});

test('a flaw in a document that every probe reads counts once, and does not lead the summary', () => {
  const met = (check, method) =>
    run({
      findings: [{ ...finding(check, 'error'), exchange: 1 }],
      exchanges: [{ id: 1, request: { method, url: 'https://shop.example/' } }],
    });
  const runs = [...[1, 2, 3].map(() => met('ucp/a-header', 'GET')), ...[1, 2].map(() => met('ucp/reopened', 'PUT'))];
  expect(checkReport({ runs, durationMs: 0 }, { paint: PLAIN })).toContain('Fix first  ✗ ucp/reopened');
});

test('a missing setting is explained once, and after that only named', () => {
  const key = 'The business answers HTTP 401. Put its key under "headers" in the config.';
  const runs = [
    unplayed(key, 'ucp/a', 'ucp/b', 'ucp/c'),
    unplayed(`Set shop.discountCode in the config. ${key}`, 'ucp/d', 'ucp/e'),
    unplayed('Set shop.discountCode in the config.', 'ucp/f'),
  ];
  expect(checkReport({ runs, durationMs: 0 }, { paint: PLAIN }).split('\n').slice(0, 8)).toEqual([
    `? Untested: ${key}`,
    expect.stringMatching(/^ {2}headers: Headers by a party of targets/),
    '  A probe, ucp/a, ucp/b, ucp/c',
    '? Untested: Set shop.discountCode in the config. It also needs headers.',
    '  shop.discountCode: A code that is accepted, and that can be used again.',
    '  A probe, ucp/d, ucp/e',
    '? Untested: It needs shop.discountCode.',
    '  A probe, ucp/f',
  ]);
});

test.each([
  ['The tool pay is not marked read-only. Add it to allow.tools, or pass --allow-orders.', ['allow.tools']],
  ["Give the signer's keys with --jwks FILE.", ['--jwks']],
  [
    'It places an order. Pass --allow-orders. Set shop.payment.approved in the config.',
    ['--allow-orders', 'shop.payment.approved'],
  ],
  ['Set buyers in the config: two test buyers, each with a token.', ['buyers']],
  ['The target has to call this machine. Open a tunnel, and set assistant.publicUrl.', ['assistant.publicUrl']],
  ['https://shop.example/ refused the connection, so the page could not be tested.', []],
])('the reason "%s" names the settings %j', (reason, settings) => {
  expect(untestedOf([unplayed(reason)])).toMatchObject([{ settings }]);
});

test("a call without a summary shows the buyer's answer alone", () => {
  const call = { id: 1, from: 'assistant', to: 'page', protocol: 'webmcp', operation: 'buy_now', start: 1, end: 3 };
  const decisions = [{ askedBy: 'page', tick: 2, approved: true }];
  const runs = [run({ exchanges: [{ ...call, summary: '' }], decisions, steps: [] })];
  expect(listReport({ runs, durationMs: 0, environment: {} }, { paint: PLAIN })).toContain(
    'webmcp  buy_now  buyer approved\n',
  );
});
