import { expect, test } from 'vitest';
import { create, file, overMcp, profile, SHOP, statusOn, ucp, ucpEntry, version } from './captured.ts';

test.each([
  [{ path: '$.ucp.device' }, 'failed'],
  [{ path: '$.ucp.version' }, 'inapplicable'],
  [{ content: 'Unknown member x-trace.' }, 'failed'],
])('beside unknown members of ucp, the error %j is %s', async (error, status) => {
  const sent = { line_items: [{ item: { id: 'tea' }, quantity: 1 }], ucp: { device: 1, 'x-trace': 1 } };
  expect(await statusOn('unknown-input-ignored', create(sent, { messages: [{ type: 'error', ...error }] }))).toBe(
    status,
  );
});

test.each([
  [undefined, 'failed'],
  [{ url: `${SHOP}/run#other` }, 'inapplicable'],
])("to load a URL with a fragment beside an Action's config %j is %s", async (config, status) => {
  const actions = { 'example.shop.wrap': [{ id: 'a', help: `${SHOP}/run#top`, config }] };
  expect(await statusOn('unknown-input-ignored', create({}, { actions }), file('/run', {}))).toBe(status);
});

test.each([{ ucp: { version }, content: 'Unknown member device.' }, { content: 'Unknown members:\ndevice' }])(
  'the transport error %j objects to an unknown member of ucp',
  async (body) => {
    const sent = { line_items: [{ item: { id: 'tea' }, quantity: 1 }], ucp: { device: 1 } };
    const refused = ucpEntry('POST /checkout-sessions', sent, body, { status: 400 });
    expect(await statusOn('unknown-input-ignored', profile({}), refused)).toBe('failed');
  },
);

test('a recording keeps the load of a URL that an Action has in an event stream', async () => {
  const actions = { 'example.shop.wrap': [{ id: 'a', help: `${SHOP}/run` }] };
  const { request, response } = overMcp({ result: { structuredContent: { ucp, id: 'c', actions } } });
  const stream = { status: 200, headers: { 'content-type': 'text/event-stream' }, body: `data: ${response.body}\n\n` };
  expect(await statusOn('unknown-input-ignored', { request, response: stream }, file('/run', {}))).toBe('failed');
});
