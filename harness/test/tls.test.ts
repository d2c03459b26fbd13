import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { createInterface } from 'node:readline';
import { Agent, request } from 'undici';
import { expect, test } from 'vitest';
import { throwawayCertificates } from '../src/net/certificates.ts';
import { bed, lines } from './bed.ts';
import { launched } from './cli.ts';

test('up --tls serves HTTPS under a CA that it names, and removes when it stops', async () => {
  const child = launched(['up', '--port', '0', '--tls', '--json']);
  const [line] = await once(createInterface(child.stdout), 'line');
  const { checkout, ca } = JSON.parse(line);
  expect(readdirSync(dirname(ca))).toEqual(['ca.pem']);

  const dispatcher = new Agent({ connect: { ca: readFileSync(ca) } });
  const { statusCode, body } = await request(`${checkout}/.well-known/ucp`, { dispatcher });
  expect([statusCode, new URL(checkout).protocol]).toEqual([200, 'https:']);
  expect(await body.text()).toContain(`"endpoint":"${checkout}/ucp"`);
  await expect(request(checkout)).rejects.toMatchObject({ code: 'UNABLE_TO_VERIFY_LEAF_SIGNATURE' });

  child.kill();
  await once(child, 'exit');
  expect(existsSync(ca)).toBe(false);
});

test('the parties reach each other over HTTPS, down to the webhook', async () => {
  const { a2a, testbed } = await bed({ tls: await throwawayCertificates() });
  await a2a('create_checkout', lines({ assam: 1 }));
  expect((await a2a('complete_checkout')).body.status).toBe('completed');
  await testbed.settle();
  expect(testbed.platform.inbox.events.size).toBe(1);
  expect(testbed.trace().exchanges.filter(({ request }) => !request.url.startsWith('https:'))).toEqual([]);
});
