import { describe, expect, test } from 'vitest';
import { permittedAddresses, reachOf } from './address.ts';

function resolver(names: Record<string, string[]>) {
  return async (hostname) => names[hostname].map((address) => ({ address, family: address.includes(':') ? 6 : 4 }));
}

const NAMES = {
  'shop.test': ['203.0.113.7'],
  'cdn.test': ['198.51.100.2'],
  'inward.test': ['10.0.0.5'],
  'both.test': ['203.0.113.8', '127.0.0.1'],
  localhost: ['127.0.0.1', '::1'],
};

async function reaches(targets: string[], url: string, others: string[] = []) {
  const reach = await reachOf(targets, others, resolver(NAMES));
  return permittedAddresses(new URL(url), reach).then(
    () => true,
    () => false,
  );
}

describe('a remote target', () => {
  test.each([
    'http://localhost:3000',
    'http://127.1',
    'http://2130706433',
    'http://0.0.0.0',
    'http://[::1]',
    'http://[::ffff:127.0.0.1]',
    'http://[64:ff9b::10.0.0.1]',
    'http://[fd12::1]',
    'http://192.168.1.1',
    'http://172.31.0.1',
    'http://169.254.0.1',
    'https://inward.test',
    'https://both.test',
  ])('cannot lead to %s', async (url) => {
    expect(await reaches(['https://shop.test'], url)).toBe(false);
  });

  test('may lead to another public host, and to a local origin that the user named', async () => {
    expect(await reaches(['https://shop.test'], 'https://cdn.test/keys')).toBe(true);
    expect(await reaches(['https://shop.test'], 'http://localhost:9/a', ['http://localhost:9'])).toBe(true);
    expect(await reaches(['https://shop.test'], 'http://localhost:10', ['http://localhost:9'])).toBe(false);
  });

  test('keeps its limits when a local target stands beside it', async () => {
    expect(await reaches(['https://shop.test', 'http://localhost:3000'], 'http://localhost:3001')).toBe(false);
  });

  test('cannot move its own name inward after discovery', async () => {
    const names = { 'shop.test': ['203.0.113.7'] };
    const reach = await reachOf(['https://shop.test'], [], resolver(names));
    names['shop.test'] = ['127.0.0.1'];
    await expect(permittedAddresses(new URL('https://shop.test/x'), reach)).rejects.toThrow(
      'was not requested, because shop.test is a loopback address and a public target may not lead there',
    );
  });
});

test('a private target may lead to private addresses and not to loopback', async () => {
  expect(await reaches(['http://inward.test'], 'http://192.168.1.1')).toBe(true);
  expect(await reaches(['http://inward.test'], 'http://localhost')).toBe(false);
});

test('a local target may lead anywhere but to link-local space', async () => {
  expect(await reaches(['http://localhost:3000'], 'http://127.0.0.1:4000')).toBe(true);
  expect(await reaches(['http://localhost:3000'], 'http://169.254.0.1')).toBe(false);
});
