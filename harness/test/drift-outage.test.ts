import { expect, test } from 'vitest';
import { presentLock } from '../src/cli/lock-target.ts';
import { SetupError } from '../src/core/errors.ts';
import { lockChanges } from '../src/features/drift/lock-changes.ts';
import { CATALOGUE } from '../src/setup/catalogue.ts';
import { folderWith, seamline } from './cli.ts';
import { serve } from './stand-ins/serve.ts';
import { skipWaits } from './waits.ts';

const PROFILE = '/.well-known/ucp';
const CARD = '/.well-known/agent-card.json';
const OLD_CARD = '/.well-known/agent.json';
const profile = { ucp: { version: '2026-04-08' } };
const card = { name: 'Shop', skills: [] };

/** Each path answers with its document, text or status. Status 0 drops the connection. */
async function shop(paths) {
  const { url } = await serve(({ path }, response) => {
    const answer = paths[path] ?? 404;
    if (answer === 0) return void response.destroy();
    if (typeof answer === 'number') return [answer, '<p>No'];
    return [200, answer, path.endsWith('.js') ? { 'content-type': 'text/javascript' } : {}];
  });
  return {
    url,
    lock: (earlier?, routes: string[] = []) =>
      presentLock(url, { catalogue: CATALOGUE, lock: '', timeout: 3000 }, routes, earlier),
  };
}

const said = (before, after) => lockChanges(before, after).map((one) => `${one.subject} ${one.description}`);

test.each([
  [CARD, 503, "agent's card"],
  [CARD, 401, "agent's card"],
  [OLD_CARD, 502, "agent's card"],
  [PROFILE, 0, "checkout's profile"],
])('%s answering %i is an outage, and 404 is a removal', async (path, status, part) => {
  const paths = { [PROFILE]: profile, [path === OLD_CARD ? OLD_CARD : CARD]: card };
  const { url, lock } = await shop(paths);
  const earlier = await lock();
  Object.assign(paths, { [path]: status });
  const error = await lock(earlier).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(SetupError);
  expect(error.message).toContain(`Cannot read the ${part}: ${url}${path} `);
  delete paths[path];
  expect(said(earlier, await lock(earlier))).toEqual([`${part.split(' ')[1]} was removed`]);
});

test("a party of the config's targets is removed, or down, as any other is", async () => {
  const paths = { [PROFILE]: profile, [CARD]: card };
  const { url } = await shop(paths);
  const folder = folderWith({ 'seamline.yaml': `targets: { checkout: "${url}", agent: "${url}" }` });
  await seamline(['snapshot'], folder);
  Object.assign(paths, { [CARD]: 503 });
  expect(await seamline(['diff'], folder)).toMatchObject({ code: 3, stderr: expect.stringContaining('answered 503') });
  Object.assign(paths, { [CARD]: 410 });
  expect(await seamline(['diff'], folder)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('card was removed'),
  });
});

test('a first lock does not leave out a party that is down', async () => {
  const { lock } = await shop({ [PROFILE]: profile, [CARD]: 503 });
  await expect(lock()).rejects.toThrow('answered 503');
});

test("another card does not stand in for the profile's own while that is down", async () => {
  const paths = { [CARD]: card, '/sales.json': 503 };
  const { url, lock } = await shop(paths);
  const services = { 'dev.ucp.shopping': [{ version: '2026-04-08', transport: 'a2a', endpoint: `${url}/sales.json` }] };
  paths[PROFILE] = { ucp: { ...profile.ucp, services } };
  await expect(lock()).rejects.toThrow('/sales.json answered 503');
});

test('a route or a script that is down has not lost its tools', async () => {
  // The script runs before the page has loaded, so no wait for a late tool can bring one.
  skipWaits();
  const page = '<!doctype html><script src="/tools.js"></script>';
  const script = "document.modelContext.registerTool({ name: 'find', description: 'Finds.', execute() {} })";
  const paths = { [PROFILE]: profile, '/': page, '/cart': page, '/tools.js': script };
  const { lock } = await shop(paths);
  const earlier = await lock(undefined, ['/cart']);
  Object.assign(paths, { '/cart': 503 });
  await expect(lock(earlier, ['/cart'])).rejects.toThrow('/cart answered 503');
  Object.assign(paths, { '/cart': page, '/tools.js': 503 });
  await expect(lock(earlier, ['/cart'])).rejects.toThrow('/tools.js answered 503');
  Object.assign(paths, { '/': '<!doctype html>', '/tools.js': script });
  expect(said(earlier, await lock(earlier, ['/cart']))).toEqual(['tool find on / was removed']);
});
