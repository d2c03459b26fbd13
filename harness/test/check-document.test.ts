import { PROFILE_PATH } from '@seamline/protocols/ucp/names';
import { describe, expect, test } from 'vitest';
import { CONTENT_CHECKS } from '../src/cli/commands/check-document.ts';
import { CATALOGUE } from '../src/setup/catalogue.ts';
import { bed, lines } from './bed.ts';
import { folderWith, seamline } from './cli.ts';

async function verdict(document) {
  const folder = folderWith({ 'saved.json': JSON.stringify(document) });
  const { code, stdout } = await seamline(['check', 'saved.json', '--json'], folder);
  const findings = JSON.parse(stdout).runs[0].findings.flatMap((one) => [one, ...one.consequences]);
  return [
    code,
    ...findings.filter(({ check }) => check !== 'a2a/card-signed').map(({ level, check }) => `${level} ${check}`),
  ];
}

test('every check that is named for files exists', () => {
  const named = Object.entries(CONTENT_CHECKS).flatMap(([protocol, names]) => names.map((one) => `${protocol}/${one}`));
  expect(CATALOGUE.checks.map(({ id }) => id)).toEqual(expect.arrayContaining(named));
});

test('a saved profile, cart, checkout and order pass as they were served, and fail once they are spoilt', async () => {
  const { testbed, rest } = await bed();
  const profile = await (await fetch(testbed.urls.checkout + PROFILE_PATH)).json();
  const { body: cart } = await rest('create_cart', lines({ assam: 1 }));
  const { body: checkout } = await rest('create_checkout', lines({ assam: 1 }));
  const { body: completed } = await rest('complete_checkout');
  const { body: order } = await rest('get_order');
  for (const document of [profile, cart, checkout, completed, order]) expect(await verdict(document)).toEqual([0]);

  const ucp = { ...profile.ucp, payment_handlers: undefined };
  expect(await verdict({ ...profile, ucp })).toEqual([1, 'error ucp/profile-schema']);
  const totals = [...checkout.totals, { type: 'fee', amount: 1 }];
  expect(await verdict({ ...checkout, totals })).toEqual([1, 'error ucp/totals-add-up']);
  expect(await verdict({ ...order, checkout_id: undefined })).toEqual([1, 'error ucp/response-schema']);
});

describe('a card of 0.3', () => {
  const card = {
    ...{ name: 'Stall', description: 'Sells tea.', version: '1', protocolVersion: '0.3.0' },
    ...{
      url: 'https://stall.example/rpc',
      capabilities: {},
      defaultInputModes: [],
      defaultOutputModes: [],
      skills: [],
    },
  };

  test.each([
    [{}, [0]],
    [{ preferredTransport: 'https://stall.example/bindings/mqtt' }, [0]],
    [{ preferredTransport: 'REST' }, [1, 'error a2a/binding-named']],
    [{ preferredTransport: 'json-rpc' }, [1, 'error a2a/binding-named']],
    [{ preferredTransport: 'MQTT' }, [0, 'warning a2a/binding-named']],
    [{ additionalInterfaces: [{ url: card.url, transport: 'REST' }] }, [0, 'warning a2a/binding-named']],
    [{ protocolVersion: '1.0' }, [1, 'error a2a/card-schema']],
    [{ securitySchemes: { key: { type: 'apiKey', in: 'header' } } }, [1, 'error a2a/card-schema']],
    [{ icon_url: 'https://stall.example/icon.png' }, [1, 'error a2a/member-names']],
    [{ url: 'http://stall.example/rpc' }, [1, 'error a2a/interface-secure']],
  ])('with %j gets %j', async (members, expected) => {
    expect(await verdict({ ...card, ...members })).toEqual(expected);
  });
});
