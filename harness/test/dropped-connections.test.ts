import { expect, test } from 'vitest';
import { seamline } from './cli.ts';
import { ironmonger } from './stand-ins/ironmonger.ts';

/** Probes a shop that drops the connection, up to so many times, on a request whose lines are an empty list. */
async function probed(times) {
  let dropped = 0;
  const shop = await ironmonger({
    intercept: ({ text }, outgoing) => text.includes('"line_items":[]') && dropped++ < times && outgoing.destroy(),
  });
  const { stdout } = await seamline(['check', shop.url, '--probe', 'ucp/generated/checkout-inputs', '--json']);
  const [{ steps, findings }] = JSON.parse(stdout).runs;
  return { step: steps[0].status, found: findings.filter(({ check }) => check === 'handoff/request-answered') };
}

test('an input that crashes a business is a finding, and the other inputs are still tried', async () => {
  const message =
    /^create_checkout was sent \{"line_items":\[\].*, and the business closed the connection before the answer was whole\./;
  expect(await probed(Infinity)).toMatchObject({
    step: 'passed',
    found: [{ level: 'warning', culprit: 'checkout', message: expect.stringMatching(message) }],
  });
});

test('a connection that breaks by chance is none', async () => {
  expect(await probed(2)).toEqual({ step: 'passed', found: [] });
});
