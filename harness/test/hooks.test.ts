import { expect, test } from 'vitest';
import { folderWith, seamline } from './cli.ts';
import { ironmonger, KORT } from './stand-ins/ironmonger.ts';

const HOOKS = `shop: { payment: { approved: ${JSON.stringify(KORT)} } }
hooks:
  ageKey: { url: /testing/age, with: { key: "\${key.value}", hours: "\${key.hours}" } }
  storeDown: { url: /testing/down }
  storeUp: { url: /testing/up, method: DELETE }
`;

/** Checks a business whose hooks answer with this status, and gives the requests that it got after discovery. */
async function checked(probes, config, status = 204) {
  const seen = [];
  const intercept = (request, outgoing) => {
    if (/testing|checkout-sessions/.test(request.path) && request.method !== 'GET') seen.push(request);
    return request.path.startsWith('/testing') && { answered: outgoing.writeHead(status).end() };
  };
  const { url } = await ironmonger({ intercept });
  const folder = folderWith({ 'seamline.yaml': config });
  const { stdout } = await seamline(['check', url, '--probe', probes, '--json'], folder);
  const names = seen.map(({ method, path }) => `${method} ${path.split('/').at(-1)}`);
  return { seen, names, runs: JSON.parse(stdout).runs };
}

test('the hook that ages a key is told the key and the hours, between a request and its repeat', async () => {
  const { seen, names } = await checked('ucp/idempotency-kept', HOOKS);
  expect(names.slice(0, 3)).toEqual(['POST checkout-sessions', 'POST age', 'POST checkout-sessions']);
  expect(JSON.parse(seen[1].text)).toEqual({ key: seen[0].headers['idempotency-key'], hours: 23 });
});

test('an outage waits for the other probes to end', async () => {
  const { names } = await checked('ucp/idempotency-outage,ucp/two-lines', HOOKS);
  expect(names.slice(0, 6)).toEqual([
    'POST checkout-sessions',
    'POST cancel',
    'POST checkout-sessions',
    'POST down',
    'POST checkout-sessions',
    'DELETE up',
  ]);
});

test('the store is restored even if the hook that takes it down answers with an error', async () => {
  const { names } = await checked('ucp/idempotency-outage', HOOKS, 500);
  expect(names).toEqual(['POST checkout-sessions', 'POST down', 'DELETE up', 'POST cancel']);
});

test('without its hook a probe is not played, and names the key', async () => {
  const { names, runs } = await checked('ucp/idempotency-kept,ucp/discovery', 'hooks: {}');
  expect([names, runs.flatMap(({ untested }) => untested?.reason ?? [])]).toEqual([
    [],
    ['Only a sandbox can do this on request. Name its hook in hooks.ageKey.'],
  ]);
});

test("the sandbox's clock is set ahead by all the steps so far, and put right before the checkout is cancelled", async () => {
  const seen = [];
  const intercept = (request, outgoing) => {
    if (request.path === '/testing/clock') seen.push(JSON.parse(request.text).ahead);
    if (request.path.endsWith('/cancel')) seen.push('cancel');
    return request.path === '/testing/clock' && { answered: outgoing.writeHead(204).end() };
  };
  const { url } = await ironmonger({ intercept });
  const folder = folderWith({
    'seamline.yaml': `hooks: { clock: { url: /testing/clock, with: { ahead: "\${clock.seconds}" } } }`,
    'wait.yaml': `name: Wait
steps:
  - { checkout.call: create_checkout, with: { line_items: [{ item: { id: "\${shop.item}" }, quantity: 1 }] } }
  - clock.advance: 90s
  - clock.advance: 1m
`,
  });
  await seamline(['run', 'wait.yaml', '--checkout', url], folder);
  expect(seen).toEqual([90, 150, 0, 'cancel']);
});
