import { describe, expect, test } from 'vitest';
import { objectAt } from '../../json.ts';
import { platformProfile as platformSchema } from '../model/profile.ts';
import { parseRequest, schemaIn, schemaOf } from '../model/schemas.ts';
import { CAPABILITY } from '../names.ts';
import { negotiate } from '../negotiate.ts';
import {
  DEFAULT_CAPABILITIES,
  endpointOf,
  platformProfile,
  platformProfilePath,
  platformProfiles,
  publicKeysOf,
} from '../profile.ts';
import { JANUARY_11 } from './2026-01-11.ts';
import { JANUARY_23, JANUARY_23_MISDATED } from './2026-01-23.ts';
import { AUGUST_25 } from './2026-08-25/index.ts';
import { agree } from './choose.ts';
import { BASE_RELEASE, DIALECTS, releaseOf, SERVED_RELEASES } from './index.ts';
import { nameIn } from './release.ts';

const key = { kid: 'a', kty: 'EC', crv: 'P-256', x: 'x', y: 'y' };
const profiles = platformProfiles(platformProfile([...DEFAULT_CAPABILITIES, CAPABILITY.ap2], [key]), true);
const lines = [{ item: { id: 'mug' }, quantity: 1 }];

describe.for(DIALECTS)('in $name', (release) => {
  const profile = profiles.get(platformProfilePath(release));

  test("a platform's profile is valid, and is recognised as that release", () => {
    expect(schemaIn(release, platformSchema).safeParse(profile).error).toBeUndefined();
    expect(releaseOf(profile)).toBe(release);
    expect(publicKeysOf(profile)).toEqual([key]);
  });

  test('AP2 is negotiated under the name of the release', () => {
    expect(negotiate(profile, profile).has(nameIn(release, CAPABILITY.ap2))).toBe(true);
  });

  test('writing a request twice changes nothing more', () => {
    const body = {
      line_items: lines,
      buyer: { consent: { marketing: true } },
      fulfillment: { methods: [{ type: 'shipping' }] },
    };
    const once = release.writeRequest({ operation: 'update_checkout', id: 'c1', body }, 'EUR');
    expect(release.writeRequest({ operation: 'update_checkout', id: 'c1', body: once }, 'EUR')).toEqual(once);
  });
});

describe('choosing a release', () => {
  const older = { ucp: { version: '2026-04-08' } };
  const root = { ucp: { version: '2026-08-25', supported_versions: { '2026-04-08': 'https://shop.example/older' } } };
  const fetchOlder = async () => older;

  test("takes the business's own, and fetches nothing more", async () => {
    expect(await agree(root, () => Promise.reject())).toEqual({ release: AUGUST_25, profile: root });
  });

  test('follows supported_versions to a preferred release', async () => {
    expect(await agree(root, fetchOlder, { preferred: BASE_RELEASE })).toEqual({
      release: BASE_RELEASE,
      profile: older,
    });
  });

  test('follows supported_versions when the newest release has no model', async () => {
    const future = { ucp: { ...root.ucp, version: '2031-01-01' } };
    expect(await agree(future, fetchOlder)).toEqual({ release: BASE_RELEASE, profile: older });
  });

  test('gives up a preference that the business does not serve, but never a pin', async () => {
    expect((await agree(older, fetchOlder, { preferred: SERVED_RELEASES[0] })).release).toBe(BASE_RELEASE);
    expect((await agree(older, fetchOlder, { pinned: AUGUST_25 })).release).toBe(AUGUST_25);
  });

  test('tells the two shapes that state 2026-01-11 apart', async () => {
    const dated = (capabilities: unknown) => ({ ucp: { version: '2026-01-11', capabilities } });
    expect((await agree(dated([]), fetchOlder)).release).toBe(JANUARY_11);
    expect((await agree(dated({}), fetchOlder)).release).toBe(JANUARY_23_MISDATED);
  });
});

describe('January', () => {
  const card = {
    id: 'i',
    handler_id: 'h',
    type: 'card',
    display: { brand: 'visa', last_digits: '4242' },
    credential: { type: 'token', token: 't' },
  };

  test('2026-01-11 creates with a currency and a payment, and completes with one flat instrument', () => {
    expect(JANUARY_11.writeRequest({ operation: 'create_checkout', body: { line_items: lines } }, 'EUR')).toEqual({
      currency: 'EUR',
      line_items: lines,
      payment: {},
    });
    expect(
      JANUARY_11.writeRequest({ operation: 'complete_checkout', body: { payment: { instruments: [card] } } }, 'EUR'),
    ).toEqual({
      payment_data: {
        id: 'i',
        handler_id: 'h',
        type: 'card',
        brand: 'visa',
        last_digits: '4242',
        credential: card.credential,
      },
      risk_signals: {},
    });
  });

  test('2026-01-23 repeats the id in an update', () => {
    expect(
      JANUARY_23.writeRequest(
        { operation: 'update_checkout', id: 'c1', body: { id: undefined, line_items: lines } },
        'EUR',
      ),
    ).toEqual({ id: 'c1', line_items: lines });
  });

  test('capabilities match by name, whatever their dates', () => {
    const business = {
      ucp: { version: '2026-01-23', capabilities: { [CAPABILITY.checkout]: [{ version: '2026-01-23' }] } },
    };
    expect([...negotiate(business, profiles.get(platformProfilePath(JANUARY_11))).keys()]).toEqual([
      CAPABILITY.checkout,
    ]);
  });

  test('the endpoint is found in the one service object of 2026-01-11', () => {
    const services = { 'dev.ucp.shopping': { version: '2026-01-11', rest: { endpoint: 'https://shop.example/ucp' } } };
    expect(endpointOf({ ucp: { version: '2026-01-11', services } }, 'rest')).toBe('https://shop.example/ucp');
  });

  test('there is no model of a cart', () => {
    expect(schemaOf('create_cart', 'request', new Set(), JANUARY_23)).toBeUndefined();
  });
});

describe('2026-08-25', () => {
  test('consent reaches the business as flags, and only what the buyer said', () => {
    const body = AUGUST_25.writeRequest(
      { operation: 'create_checkout', body: { line_items: lines, buyer: { consent: { sale_of_data: false } } } },
      'EUR',
    );
    expect(objectAt(body, 'buyer', 'consent')['dev.ucp.consent.sale_or_sharing']).toEqual({
      granted: false,
      source: 'platform',
    });
    const { data } = parseRequest('create_checkout', body, new Set([CAPABILITY.consent]), AUGUST_25);
    expect(data?.buyer).toEqual({ consent: { sale_of_data: false } });
  });

  test('an answer gives each destination its type, and each option a description object', () => {
    const method = {
      destinations: [{ id: 'home' }, { id: 's1', name: 'Store' }],
      groups: [{ options: [{ description: 'Slow' }] }],
    };
    expect(AUGUST_25.writeAnswer({ ucp: { version: '2026-04-08' }, fulfillment: { methods: [method] } })).toEqual({
      ucp: { version: '2026-08-25' },
      fulfillment: {
        methods: [
          {
            destinations: [
              { type: 'shipping_address', id: 'home' },
              { type: 'business_location', id: 's1', name: 'Store' },
            ],
            groups: [{ options: [{ description: { plain: 'Slow' } }] }],
          },
        ],
      },
    });
  });
});
