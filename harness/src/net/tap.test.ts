import { expect, test } from 'vitest';
import { CATALOGUE } from '../setup/catalogue.ts';
import { createInjector } from '../testbed/faults/injector.ts';
import { createTap } from './tap.ts';

/** A tap in front of a party that numbers its answers, and refuses a body that says "bad". */
function tapped(...rules) {
  const delivered: string[] = [];
  const pauses: number[] = [];
  const tap = createTap({
    labelOf: CATALOGUE.labeller(),
    clock: () => 0,
    pause: async (_, milliseconds) => pauses.push(milliseconds) > 0,
    injector: createInjector([{ id: 'f', summary: '', culprit: 'checkout', rules }], async (_, __, message) => message),
    parties: new Map(),
    async network({ body = '' }) {
      return { status: body.includes('bad') ? 401 : 200, headers: {}, body: `{"n":${delivered.push(body)}}` };
    },
  });
  const send = (body = '{}', headers = {}, deliberate = false) =>
    tap.send(
      { from: 'assistant', to: 'checkout', deliberate },
      { method: 'POST', url: 'http://shop.test/x', headers, body },
    );
  return { tap, send, delivered, pauses };
}

test('a substituted answer keeps the request from the party, and can be edited', async () => {
  const { send, delivered } = tapped({
    on: {},
    answer: { status: 201, body: { n: 7 } },
    response: [{ raise: '$.n', by: 1 }],
  });
  expect(await send()).toMatchObject({ status: 201, body: '{"n":8}' });
  expect(delivered).toEqual([]);
});

test('a refusal can be replaced with a copy of the last success', async () => {
  const { send, delivered, tap } = tapped({ on: { status: 401 }, answer: { copyOf: { status: 200 } } });
  await send();
  await send();
  expect(await send('"bad"')).toMatchObject({ status: 200, body: '{"n":2}' });
  expect(delivered).toHaveLength(3);
  expect(tap.exchanges[2]?.response).toMatchObject({ status: 200 });
});

test('a substituted JSON-RPC response repeats the id of its request', async () => {
  const { send } = tapped({ on: {}, answer: { body: { jsonrpc: '2.0', result: 1 } } });
  expect(JSON.parse((await send('{"id":5}')).body)).toEqual({ jsonrpc: '2.0', result: 1, id: 5 });
});

test.each([
  [{ deliberate: true }, [200, 418, 200, 200]],
  [{ header: 'x-a' }, [200, 200, 418, 200]],
  [{ has: '$.a' }, [200, 200, 200, 418]],
  [{ answerHas: '$[?@==1]' }, [418, 200, 200, 200]],
  [{ deliberate: false, nth: [2, 3] }, [200, 200, 418, 418]],
])('%j selects its exchanges and no others', async (on, statuses) => {
  const { send } = tapped({ on, response: [{ status: 418 }] });
  const answers = [await send(), await send('{}', {}, true), await send('{}', { 'x-a': '1' }), await send('{"a":0}')];
  expect(answers.map(({ status }) => status)).toEqual(statuses);
});

test.each([
  ['lost-answer', 'rejected', 1, ['lost-answer'], []],
  ['reset', 'rejected', 0, ['reset'], []],
  ['duplicate', 200, 2, [undefined, 'duplicate'], []],
  ['delay', 200, 1, ['delay'], [5000]],
  ['http-429', 429, 0, ['http-429'], []],
  ['http-503', 503, 0, ['http-503'], []],
])('under %s the sender gets %s, and the party %i requests', async (event, outcome, count, marks, waits) => {
  const { send, delivered, tap, pauses } = tapped(...(CATALOGUE.faultNamed(`${event}:checkout`).rules ?? []));
  tap.step = 0;
  expect(
    await send().then(
      ({ status }) => status,
      () => 'rejected',
    ),
  ).toBe(outcome);
  expect(delivered).toHaveLength(count);
  expect(tap.exchanges.map(({ network }) => network)).toEqual(marks);
  expect(pauses).toEqual(waits);
  expect((await send()).status).toBe(200);
});

test.each([
  ['rest:agent', 'Unknown network fault "rest". Did you mean "reset"?'],
  ['reset:agent-chekout', 'Unknown party "chekout". Did you mean "checkout"?'],
  ['delay-300:agent', 'Write the delay in delay-300:agent as delay-300ms or delay-2s, up to 120s.'],
  ['reset:agent:card:0', 'Write reset:agent:card:0 as reset:[FROM-]TO[:OPERATION[:TIMES]], with TIMES from 1 to 99.'],
])('the fault %s is refused with its cause', (id, message) => {
  expect(() => CATALOGUE.faultNamed(id)).toThrow(message);
});
