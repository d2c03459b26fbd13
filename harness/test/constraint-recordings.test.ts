import { expect, test } from 'vitest';
import { checkout, create, statusOn, ucpEntry, version } from './captured.ts';

test.each([
  [null, 'failed'],
  ['$', 'passed'],
])('a request constraint with the path %j has %s', async (path, status) => {
  const stated = { version, request_constraints: { path, required: ['buyer'] } };
  expect(await statusOn('request-constraints-sound', create({}, { ucp: stated }))).toBe(status);
});

test.each([
  [{ context: { language: 'en' } }, 'failed'],
  [{ context: { language: 'en' }, buyer: {} }, 'passed'],
])('to supply %j where an update lacks two required members has %s', async (supplied, status) => {
  const stated = { version, request_constraints: { required: ['context', 'buyer'] } };
  const update = ucpEntry('PUT /checkout-sessions/c', {}, { ucp: { version }, id: 'c', ...supplied });
  expect(await statusOn('request-constraints-enforced', create({}, { ucp: stated }), update)).toBe(status);
});

test('an enum may not have one object twice, in whatever order its members are', async () => {
  const values = [
    { a: 1, b: 2 },
    { b: 2, a: 1 },
  ];
  const stated = { version, request_constraints: { properties: { buyer: { enum: values } } } };
  expect(await statusOn('request-constraints-sound', create({}, { ucp: stated }))).toBe('failed');
});

test.each([
  ['$.context', 'passed'],
  ['$.payment', 'failed'],
])(
  'an update that lacks two required members, and gets the earlier error at %s again, has %s',
  async (path, status) => {
    const stated = { version, request_constraints: { required: ['context', 'buyer'] } };
    const shown = { ucp: stated, messages: [{ type: 'error', code: 'missing', path }] };
    const update = ucpEntry('PUT /checkout-sessions/c', {}, checkout(shown));
    expect(await statusOn('request-constraints-enforced', create({}, shown), update)).toBe(status);
  },
);
