import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../../../test/cli.ts';
import { redact } from '../../report/secrets/redact.ts';
import { keepSecret } from '../../report/secrets/secret.ts';
import { CATALOGUE } from '../../setup/catalogue.ts';
import { capturedIn, HAR } from './har.ts';
import { personalDetailsIn } from './personal-details.ts';
import { recordedTrace } from './recorded-trace.ts';

const JSON_TYPE = [{ name: 'Content-Type', value: 'application/json' }];

function captured(request, response, folder = '.') {
  const entry = {
    startedDateTime: '2026-01-01T00:00:00Z',
    request: { method: 'GET', url: 'https://shop.example/.well-known/ucp', ...request },
    response: { status: 200, headers: JSON_TYPE, content: { text: '{}' }, ...response },
  };
  return capturedIn(HAR.parse({ log: { entries: [entry] } }), folder);
}

test('cookies that HTTP/2 sent as several fields are each kept out of a report', () => {
  const headers = ['theme=dark', 'session=0123456789abcdef0123'].map((value) => ({ name: 'cookie', value }));
  const { trace } = recordedTrace(captured({ headers }, {}), CATALOGUE);
  expect(redact('Hello, 0123456789abcdef0123', trace)).toBe('Hello, [secret-2]');
});

test('attached bodies are read from beside the recording', () => {
  const folder = folderWith({ 'a.json': '{"a":1}', 'b.json': '{"b":2}' });
  const sent = { method: 'POST', postData: { text: '', _file: 'a.json' } };
  expect(captured(sent, { content: { size: -1, _file: 'b.json' } }, folder)).toMatchObject([
    { request: { body: '{"a":1}' }, response: { body: '{"b":2}' }, incomplete: false },
  ]);
});

test.each(['gone.json', '../private.json', 'link.json', '.'])('the attachment %s counts as missing', (_file) => {
  const folder = folderWith({ 'private.json': '{}', 'har/t.har': '' });
  symlinkSync(join(folder, 'private.json'), join(folder, 'har/link.json'));
  expect(captured({}, { content: { _file } }, join(folder, 'har'))).toMatchObject([
    { response: { body: '' }, incomplete: true },
  ]);
});

test.each([
  ['an answer of unknown size', {}, { content: { size: -1 }, bodySize: -1 }, true],
  ['an answer that a browser had dropped', {}, { content: { size: 0 } }, true],
  ['a request of unknown size', { method: 'POST', headers: JSON_TYPE, bodySize: -1 }, {}, true],
  ['a request that was empty', { method: 'POST', headers: JSON_TYPE, bodySize: 0 }, {}, false],
  ['an answer that was empty', {}, { content: { size: 0, text: '' } }, false],
  [
    'an answer of length 0',
    {},
    { headers: [...JSON_TYPE, { name: 'content-length', value: '0' }], content: {} },
    false,
  ],
  ['a 204', {}, { status: 204, content: { size: -1 } }, false],
])('whether %s lacks its body is told rightly', (_, request, response, incomplete) => {
  expect(captured(request, response)).toMatchObject([{ incomplete }]);
});

test("a buyer's details and card numbers go, wherever they are repeated, and the deal stays", () => {
  const body = {
    buyer: { first_name: 'Zoë', last_name: 'Mug', email: 'zoe@mail.example', phone_number: '+4915112345678' },
    address: { street_address: '7 Elm Row', address_locality: 'Leeds', postal_code: '1400', address_country: 'GB' },
    note: 'Use 4000 0566 5566 5556',
  };
  const { trace } = recordedTrace(captured({}, { content: { text: JSON.stringify(body) } }), CATALOGUE);
  keepSecret(personalDetailsIn(trace.exchanges));
  const said =
    'Zoë Mug (ZOE@MAIL.EXAMPLE), 7%20Elm%20Row in Leeds, GB, pays 1400 for Mugs with 4000056655665556. Bye, Zoë!';
  expect(redact(said, trace)).toBe(
    '[secret-1] ([secret-4]), [secret-6] in [secret-7], GB, pays 1400 for Mugs with [secret-10]. Bye, [secret-2]!',
  );
  expect(JSON.parse(redact(JSON.stringify(body), trace))).toEqual({
    buyer: { first_name: '[secret-2]', last_name: '[secret-3]', email: '[secret-4]', phone_number: '[secret-5]' },
    address: {
      street_address: '[secret-6]',
      address_locality: '[secret-7]',
      postal_code: '[secret-8]',
      address_country: 'GB',
    },
    note: 'Use [secret-9]',
  });
});
