import { expect, test } from 'vitest';
import { bearerChallenge, bearerChallengeIn, challengeOf, isSameRedirect } from './wire.ts';

test('the PKCE challenge is that of RFC 7636, appendix B', () => {
  expect(challengeOf('dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk')).toBe(
    'E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM',
  );
});

test.each([
  [
    'Basic realm="a", bearer Realm="b, c", error=invalid_token, DPoP algs="x"',
    { realm: 'b, c', error: 'invalid_token' },
  ],
  [bearerChallenge({ realm: 'a "b"', error: undefined }), { realm: 'a "b"' }],
  ['Bearer', {}],
  ['Basic realm="Bearer"', undefined],
])('the Bearer challenge of %s is read', (header, parameters) => {
  expect(bearerChallengeIn(header)).toEqual(parameters);
});

test.each([
  ['http://127.0.0.1:1/cb', 'http://127.0.0.1:2/cb', true],
  ['http://[::1]/cb', 'http://[::1]:2/cb', true],
  ['https://127.0.0.1:1/cb', 'https://127.0.0.1:2/cb', true],
  ['http://localhost:1/cb', 'http://localhost:2/cb', false],
  ['https://a.example/cb', 'https://a.example/cb/', false],
])('redirect URIs %s and %s match: %s', (one, other, same) => {
  expect(isSameRedirect(one, other)).toBe(same);
});
