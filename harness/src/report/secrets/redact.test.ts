import { createHash, generateKeyPair } from 'node:crypto';
import { promisify } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { redact, redactText } from './redact.ts';

function traceOf(request, response = {}) {
  const sent = { method: 'POST', url: 'https://shop.example/', headers: {}, ...request };
  return {
    exchanges: [{ kind: 'http', request: sent, response: { status: 200, headers: {}, body: '', ...response } }],
  } as never;
}
const paying = (credential) => traceOf({ body: JSON.stringify({ instruments: [{ credential }] }) });
const SECRET = 'k3y/+= "é"&9876543210';

test.each([
  ['as it is', SECRET],
  ['in a URL', encodeURIComponent(SECRET)],
  ['in a URL within a URL', encodeURIComponent(encodeURIComponent(SECRET))],
  ['in a form', 'k3y%2F%2B%3D+%22%C3%A9%22%269876543210'],
  ['in JSON', 'k3y/+= \\"é\\"&9876543210'],
  ['in ASCII JSON with escaped slashes', 'k3y\\/+= \\"\\u00e9\\"&9876543210'],
  ['in base64', Buffer.from(SECRET).toString('base64')],
  ['as its digest', createHash('sha256').update(SECRET).digest('hex')],
])('a credential is replaced %s', (_, form) => {
  expect(redact(`<${form}>`, paying({ type: 'token', token: SECRET }))).toBe('<[secret-1]>');
});

test('a credential inside a longer base64 text cannot be decoded from what is left', () => {
  const secrets = fc.stringMatching(/^[A-Za-z0-9~?>]{16,40}$/);
  const property = fc.property(
    secrets,
    fc.string(),
    fc.constantFrom('base64', 'base64url'),
    (token, before, encoding) => {
      const left = redact(Buffer.from(`${before}${token}"}`).toString(encoding), paying({ token }));
      expect(left).toMatch(/\[secret-1\][\w+/=-]{0,8}$/);
    },
  );
  fc.assert(property, { seed: 1 });
});

test('a short secret is replaced under its name, and nowhere else', () => {
  const body = '{"credential":{"type":"card","token":"ok","cvc":123},"note":"ok token","amount":123}';
  expect(redact({ body, ok: 'ok', text: 'Looks ok: 123', token: 'ok' }, traceOf({ body }))).toEqual({
    body: '{"credential":{"type":"card","token":"[secret-1]","cvc":"[secret-2]"},"note":"ok token","amount":123}',
    ok: 'ok',
    text: 'Looks ok: 123',
    token: '[secret-1]',
  });
});

test('headers lose their credentials and cookie values, and keep the rest', () => {
  const headers = {
    authorization: `Basic ${btoa('app:s3cret-of-the-app')}`,
    cookie: 'lang=en; sid=a1',
    'x-shop-token': 't',
  };
  const answer = { 'set-cookie': 'sid=a1; Path=/; Expires=Sat, 02 Jan 2027 00:00:00 GMT' };
  expect(redact([headers, answer, 'en s3cret-of-the-app'], traceOf({ headers }, { headers: answer }))).toEqual([
    { authorization: 'Basic [secret-1]', cookie: 'lang=[secret-3]; sid=[secret-4]', 'x-shop-token': '[secret-5]' },
    { 'set-cookie': 'sid=[secret-4]; Path=/; Expires=Sat, 02 Jan 2027 00:00:00 GMT' },
    'en [secret-2]',
  ]);
});

test('a private key goes, and its public half stays', async () => {
  const { privateKey } = await promisify(generateKeyPair)('ec', { namedCurve: 'P-256' });
  const jwk = privateKey.export({ format: 'jwk' });
  const body = JSON.stringify({ keys: [jwk] });
  expect(JSON.parse(redact(body, traceOf({}, { body })))).toEqual({ keys: [{ ...jwk, d: '[secret-1]' }] });
  expect(redactText(String(privateKey.export({ format: 'pem', type: 'pkcs8' })))).toBe(
    '-----BEGIN PRIVATE KEY-----\n[secret-1]\n[secret-2]\n[secret-3]\n-----END PRIVATE KEY-----\n',
  );
});

test('a body that does not parse is searched too', () => {
  const body = 'data: {"checkout_mandate": "eyJhbGciOi.e30.c2ln~", ';
  expect(redact(body, traceOf({}, { body }))).toBe('data: {"checkout_mandate": "[secret-1]", ');
});

test('a rerun command keeps neither a password nor the signature of a link', () => {
  const rerun = "seamline check 'https://me:pw@shop.example/?lang=en&X-Amz-Signature=0f1e2d3c4b5a6978'";
  expect(redact({ rerun }, { exchanges: [] }).rerun).toBe(
    "seamline check 'https://[secret-1]:[secret-2]@shop.example/?lang=en&X-Amz-Signature=[secret-3]'",
  );
});

test('a header is shown only if its name is known to be harmless', () => {
  const headers = { 'x-door': 'open sesame', 'x-visit': 'v_9f8e7d6c5b4a', 'a2a-version': '1.0' };
  expect(redact([headers, 'No v_9f8e7d6c5b4a', 'X-Door: open sesame'], traceOf({ headers }))).toEqual([
    { 'x-door': '[secret-1]', 'x-visit': '[secret-2]', 'a2a-version': '1.0' },
    'No [secret-2]',
    'X-Door: [secret-1]',
  ]);
});

test('an unknown header that repeats a host, a version, a state or an id is hidden in its own place alone', () => {
  const body = '{"id":"chk_1234567890","status":"requires_escalation","v":"2026-04-08","at":"https://shop1.example/"}';
  const headers = {
    'x-a': 'shop1.example',
    'x-b': '2026-04-08',
    'x-c': 'requires_escalation',
    'x-d': 'chk_1234567890',
  };
  expect(redact({ headers, body }, traceOf({ url: 'https://shop1.example/' }, { headers, body }))).toEqual({
    headers: { 'x-a': '[secret-1]', 'x-b': '[secret-2]', 'x-c': '[secret-3]', 'x-d': '[secret-4]' },
    body,
  });
});

test.each([
  ['See https://a.example/p?q=mug&e=1&page=1.', 'See https://a.example/p?q=mug&e=[secret-1]&page=1.'],
  ['"https:\\/\\/a.example\\/?q=a\\u0026pin=12"', '"https:\\/\\/a.example\\/?q=a\\u0026pin=[secret-1]"'],
  ['back?code=abc', 'back?code=[secret-1]'],
  ['/a?keyword=mug-blue has mug-blue', '/a?keyword=[secret-1] has mug-blue'],
  ['/back#ticket=abc&state=s1', '/back#ticket=[secret-1]&state=s1'],
  ['/a?redirect_uri=https%3A%2F%2Fb.example%2F', '/a?redirect_uri=https%3A%2F%2Fb.example%2F'],
  ['/a?redirect_uri=%2Fb%3Fpin%3D12', '/a?redirect_uri=[secret-1]'],
  ['https://a.example/?0f1e2d3c4b5a69780f1e', 'https://a.example/?[secret-1]'],
  ['https://abc@a.example/', 'https://[secret-1]@a.example/'],
  ["$.totals[?@.type=='total'] and /^a(?=b)/", "$.totals[?@.type=='total'] and /^a(?=b)/"],
])('the URL in %s keeps what is harmless', (text, expected) => {
  expect(redactText(text)).toBe(expected);
});

test('a short password goes where it stands as a word, and so does the start of a long one', () => {
  const trace = traceOf({ body: '{"password":"hunter2","token":"tok_0123456789abcdef"}' });
  expect(redact('hunter2 is not hunter22, nor "Bad tok_012345…"', trace)).toBe(
    '[secret-1] is not hunter22, nor "Bad [secret-2]…"',
  );
});
