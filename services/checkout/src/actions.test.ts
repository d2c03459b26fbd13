import { expect, test } from 'vitest';
import { raise, withActions, withdraw } from './actions.ts';
import { accept, catchUp, reopen, resume } from './closing.ts';
import { inventoryOf } from './inventory.ts';
import { problem } from './outcomes.ts';
import { TEA_SHOP } from './tea-shop.ts';

const TYPE = 'com.example.check';
const caller = { negotiated: new Map([[TYPE, {}]]) };

function waiting() {
  const item = inventoryOf(TEA_SHOP).get('mug-blue');
  const time = { now: 0 };
  const business = {
    shop: TEA_SHOP,
    pageUrl: 'https://shop.example',
    orders: new Map(),
    clock: () => time.now,
    later: () => undefined,
    newId: (prefix) => `${prefix}_1`,
  };
  const lines = [{ id: 'li_1', item, quantity: 1 }];
  const session = { id: 'chk_1', request: { line_items: [] }, lines, actions: [], expiresAt: 60_000 };
  const { stock } = item;
  raise(business, session, (id) => ({ type: TYPE, extension: TYPE, content: 'Confirm.', config: { of: id } }));
  return { business, session, time, taken: () => stock - item.stock };
}

test('an Action keeps a checkout from being ready, for a caller who has negotiated its extension', () => {
  const { session } = waiting();
  const ready = { status: 'ready_for_complete' };
  expect(withActions(ready, caller, session, true)).toEqual({
    status: 'incomplete',
    actions: { [TYPE]: [{ id: 'act_1', config: { of: 'act_1' } }] },
    messages: [problem('action_required', 'Confirm.', `$.actions['${TYPE}'][0]`)],
  });
  expect(withActions(ready, { negotiated: new Map() }, session)).toBe(ready);
});

test('an accepted completion places its order only when its Actions are done', () => {
  const { business, session, time } = waiting();
  expect(accept(business, session, false).status).toBe('complete_in_progress');
  time.now = 30_000;
  catchUp(business, session);
  resume(business, session);
  expect(session.final).toBeUndefined();
  withdraw(session, TYPE);
  resume(business, session);
  expect(session.final).toMatchObject({ status: 'completed', order: { id: 'ord_1' } });
});

test('one that is given up, or that expires, returns the goods to stock and leaves no Action', () => {
  const [failed, expired] = [waiting(), waiting()];
  for (const { business, session } of [failed, expired]) accept(business, session, false);
  expect([failed.taken(), expired.taken()]).toEqual([1, 1]);
  reopen(failed.session, problem('payment_failed', 'Not confirmed.'));
  expired.time.now = 60_000;
  catchUp(expired.business, expired.session);
  expect([failed.taken(), expired.taken()]).toEqual([0, 0]);
  expect(failed.session).toMatchObject({ actions: [], processing: undefined, failure: { code: 'payment_failed' } });
  expect(expired.session).toMatchObject({ actions: [], final: { status: 'canceled' } });
});
