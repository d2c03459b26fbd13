import { expect, test } from 'vitest';
import { turnedAway } from '../../core/check/attempt.ts';
import { judge } from '../../core/check/judge.ts';
import { closedExchanges } from '../../core/trace/nesting.ts';
import { NO_TRAFFIC } from '../../core/trace/trace.ts';
import { permittedAddresses, reachOf } from '../../net/address.ts';
import { requestAnswered } from './answered.ts';

const exchange = (id, from, to, rest) => ({
  ...{ id, kind: 'http', protocol: 'ucp', operation: 'update_checkout', from, to, at: 0, start: id },
  ...{ request: { method: 'PUT', url: `https://${to}.example/`, headers: {} }, ...rest },
});
const answer = (body) => ({ status: 200, headers: {}, body: JSON.stringify(body) });
const TIMED_OUT = { end: 3, durationMs: 4000, failure: 'gave no answer within 4000 ms' };
const ERROR = { end: 3, durationMs: 3000, response: answer({ error: { code: -32603 } }) };
const LEFT = { end: 2, hungUp: true, failure: 'was given up by its caller' };

test.each([
  ['still waits for the checkout', TIMED_OUT, { end: Infinity, durationMs: 0 }, ['checkout']],
  ['gets its answer too late', TIMED_OUT, { end: 4, durationMs: 4500, response: answer({}) }, ['checkout']],
  ['gives up on the checkout, and says so', ERROR, { ...LEFT, durationMs: 2990 }, ['checkout']],
  ['calls the checkout at the last moment', TIMED_OUT, { at: 3900, end: Infinity, durationMs: 0 }, ['agent']],
  ['hangs after the answer', TIMED_OUT, { end: 2, durationMs: 2500, response: answer({}) }, ['agent']],
  ['gives the checkout no time', { ...ERROR, durationMs: 12 }, { ...LEFT, durationMs: 10 }, []],
  ['does without the answer', { ...ERROR, response: answer({ result: {} }) }, { ...LEFT, durationMs: 2990 }, []],
])('where the agent %s, the culprit is right', async (_, outer, inner, culprits) => {
  const exchanges = closedExchanges([
    exchange(0, 'assistant', 'agent', outer),
    exchange(1, 'agent', 'checkout', inner),
  ]);
  const { findings } = await judge({ ...NO_TRAFFIC, exchanges }, [requestAnswered]);
  expect(findings.map(({ culprit }) => culprit)).toEqual(culprits);
});

test('an endpoint that is out of reach gets advice on its address, and a slow one on the time limit', async () => {
  const resolve = async (name) => [{ address: name === 'shop.test' ? '203.0.113.7' : '10.0.0.5', family: 4 }];
  const reach = await reachOf(['https://shop.test'], [], resolve);
  const failure = await permittedAddresses(new URL('https://checkout.example/'), reach).catch(({ message }) => message);
  const [blocked, slow] = [{ end: 1, failure }, TIMED_OUT].map((one) => exchange(0, 'assistant', 'checkout', one));
  const adviceOn = async (one) =>
    (await judge({ ...NO_TRAFFIC, exchanges: [one] }, [requestAnswered])).findings[0].advice;
  const advice =
    'Usually the profile or the card still names localhost. Mend that, or name the origin yourself under "targets" in the config.';
  expect([await adviceOn(blocked), turnedAway(blocked).advice]).toEqual([advice, advice]);
  expect(await adviceOn(slow)).toContain('raise --timeout');
});
