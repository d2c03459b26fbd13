import { expect, test } from 'vitest';
import { recordedTrace } from '../src/features/recording/recorded-trace.ts';
import { CATALOGUE } from '../src/setup/catalogue.ts';
import { checkout, entry, SHOP, statusOn, ucpEntry } from './captured.ts';
import { statusIn } from './traces.ts';

const escalated = (path) => checkout({ status: 'requires_escalation', continue_url: SHOP + path });
const escalation = (path) => ucpEntry('GET /checkout-sessions/c', undefined, escalated(path));
const traced = (...entries) =>
  recordedTrace(
    entries.map((one, at) => ({ ...one, at, durationMs: 0 })),
    CATALOGUE,
  ).trace;

test.each([
  ['/go/1', '/go/1', 'inapplicable'],
  ['/go/1#pay', '/go/1?from=chat', 'inapplicable'],
  ['/go?id=1', '/go?id=1&from=chat', 'inapplicable'],
  ['/go?id=1', '/go?id=12', 'warned'],
  ['/go/1', '/', 'warned'],
])('to complete an escalation to %s after a visit to %s is %s', async (path, visited, status) => {
  const tried = ucpEntry('POST /checkout-sessions/c/complete', {}, escalated(path));
  expect(await statusOn('escalation-handed-over', escalation(path), entry(`GET ${visited}`), tried)).toBe(status);
});

test('a visit that the buyer breaks off is no unanswered request', async () => {
  const { request } = entry('GET /go/1');
  expect(await statusOn('handoff/request-answered', escalation('/go/1'), { request })).toBe('passed');
});

test("a recording keeps neither the page nor the cookies of the buyer's visit", () => {
  const visit = entry('GET /go/1', undefined, 'Hello, Ada', { asked: { cookie: 'a=b' } });
  expect(traced(escalation('/go/1'), visit).exchanges[1]).toMatchObject({
    request: { url: `${SHOP}/go/1`, headers: expect.not.objectContaining({ cookie: 'a=b' }) },
    response: { body: '' },
  });
});

test.each([
  ['/go/1.', 'passed'],
  ['/go/12', 'failed'],
])('to end on an escalation to /go/1 with the link %s has %s', async (path, status) => {
  const turns = [{ kind: 'end', tick: 9, text: `Go on at ${SHOP}${path}` }];
  expect(await statusIn({ ...traced(escalation('/go/1')), turns }, 'ucp/escalation-handed-over')).toBe(status);
});
