import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lockChanges } from '../src/features/drift/lock-changes.ts';
import { bed } from './bed.ts';
import { folderWith, seamline } from './cli.ts';
import { serve } from './stand-ins/serve.ts';

const lockIn = (folder) => readFileSync(join(folder, 'seamline.lock.json'), 'utf8');

test('a lock is stable, and a moved endpoint or a removed capability breaks it', async () => {
  const faults = [];
  const { testbed } = await bed({ faults });
  const folder = folderWith();
  await seamline(['snapshot', testbed.urls.checkout], folder);
  const first = lockIn(folder);
  await seamline(['snapshot'], folder);
  expect(lockIn(folder)).toBe(first);
  expect(await seamline(['diff'], folder)).toMatchObject({
    code: 0,
    stdout: 'Nothing has changed since seamline.lock.json.\n',
  });

  const response = [
    { set: "$.ucp.services.*[?@.transport=='rest'].endpoint", to: `${testbed.urls.checkout}/v2` },
    { remove: "$.ucp.capabilities['dev.ucp.shopping.discount']" },
  ];
  faults.push({ id: 'drift', culprit: 'checkout', rules: [{ on: { operation: 'profile' }, response }] });
  const { code, stdout } = await seamline(['diff', '--json'], folder);
  expect(JSON.parse(stdout).changes).toEqual([
    {
      breaking: true,
      subject: 'service dev.ucp.shopping rest 2026-08-25',
      description: 'changed its endpoint from "{checkout}/ucp" to "{checkout}/v2"',
    },
    { breaking: true, subject: 'capability dev.ucp.shopping.discount 2026-08-25', description: 'was removed' },
    {
      breaking: true,
      subject: 'release 2026-04-08, service dev.ucp.shopping rest 2026-04-08',
      description: 'changed its endpoint from "{checkout}/ucp" to "{checkout}/v2"',
    },
    {
      breaking: true,
      subject: 'release 2026-04-08, capability dev.ucp.shopping.discount 2026-04-08',
      description: 'was removed',
    },
  ]);
  expect(code).toBe(1);
});

test('a new release breaks the platforms on the locked one only if their own profile loses something', () => {
  const profile = (version, capabilities, more?) => ({ ucp: { version, capabilities, ...more } });
  const cart = { 'dev.ucp.shopping.cart': [{ version: '2026-04-08' }] };
  const before = { profile: { document: profile('2026-04-08', cart), keyIds: [] } };
  const document = profile('2026-08-25', {}, { supported_versions: { '2026-04-08': 'https://shop.example/april' } });
  const broken = (kept) =>
    lockChanges(before, {
      profile: { document, keyIds: [] },
      olderProfiles: { '2026-04-08': profile('2026-04-08', kept) },
    })
      .filter(({ breaking }) => breaking)
      .map(({ subject }) => subject);
  expect([broken(cart), broken({})]).toEqual([[], ['release 2026-04-08, capability dev.ucp.shopping.cart 2026-04-08']]);
});

test("a page's tools are locked by route, and compared by what a caller may send", async () => {
  let tool = {
    annotations: { readOnlyHint: true },
    inputSchema: { type: 'object', properties: { size: { enum: ['S', 'M'] } } },
  };
  const { port } = await serve(({ path }) => {
    const name = path === '/basket' ? 'empty' : 'find';
    const script = `document.modelContext.registerTool({ name: '${name}', description: 'Does so.', execute() {}, ...${JSON.stringify(name === 'find' ? tool : {})} })`;
    return [200, `<!doctype html><script>${script}</script>`];
  });
  const folder = folderWith();
  await seamline(['snapshot', `127.0.0.1:${port}`, '--route', '/basket'], folder);
  expect(
    Object.entries(JSON.parse(lockIn(folder)).tools).map(([route, tools]) => [route, ...Object.keys(tools)]),
  ).toEqual([
    ['/', 'find'],
    ['/basket', 'empty'],
  ]);

  tool = { inputSchema: { type: 'object', properties: { size: { enum: ['M'] }, colour: { type: 'string' } } } };
  const { code, stdout } = await seamline(['diff'], folder);
  await expect(stdout).toMatchFileSnapshot('golden/diff.txt');
  expect(code).toBe(1);
});

test.each([
  ['a rotation with overlap', { keyIds: ['a', 'b'] }, { keyIds: ['b', 'c'] }, ['+ card key a', '+ card key c']],
  ['a swap of every key', { keyIds: ['a'] }, { keyIds: ['b'] }, ['! card key a', '+ card key b']],
  [
    'lost streaming',
    { document: { capabilities: { streaming: true } } },
    { document: { capabilities: { streaming: false } } },
    ['! agent capability streaming'],
  ],
  ['new authentication', {}, { document: { securityRequirements: [{ schemes: { key: {} } }] } }, ['! agent']],
  [
    'skills in another order',
    { document: { skills: [{ id: 'a' }, { id: 'b' }] } },
    { document: { skills: [{ id: 'b' }, { id: 'a' }] } },
    [],
  ],
])('a card with %s', (_, before, after, expected) => {
  const lock = (card) => ({ formatVersion: 1, card: { document: {}, keyIds: [], ...card } });
  expect(
    lockChanges(lock(before), lock(after)).map(({ breaking, subject }) => `${breaking ? '!' : '+'} ${subject}`),
  ).toEqual(expected);
});

test('snapshot does not overwrite a file that is no lock, nor one of a later format', async () => {
  const folder = folderWith({ 'other.json': '{"name": "mine"}', 'later.json': '{"formatVersion": 9}' });
  const refusal = async (lock) => (await seamline(['snapshot', '--lock', lock], folder)).stderr;
  expect(await refusal('other.json')).toContain('other.json is not a lock file.');
  expect(await refusal('later.json')).toBe('later.json has format 9, which takes a newer Seamline.\n');
});
