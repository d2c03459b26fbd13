import { expect, test } from 'vitest';
import { folderWith, seamline } from './cli.ts';
import { ironmonger, KORT } from './stand-ins/ironmonger.ts';

const INPUTS = 'ucp/generated/checkout-inputs';

async function findingsOf(args: string[], folder?: string) {
  const { stdout } = await seamline([...args, '--json'], folder);
  return JSON.parse(stdout).runs.flatMap(({ findings }) => findings);
}

test("a finding's command sends the one request that causes it, after a sound one", async () => {
  const { url, requests } = await ironmonger();
  const priced = ({ cause }) => cause === 'quantity';
  const { rerun, message } = (await findingsOf(['check', url, '--probe', INPUTS])).find(priced);
  expect(rerun).toMatch(/ --probe \S+checkout-inputs --step 1 --case \d+ /);

  requests.length = 0;
  const again = await findingsOf(rerun.split(' ').slice(1));
  const creates = requests.filter(({ path }) => path.endsWith('/checkout-sessions'));
  expect(again.find(priced).message).toBe(message);
  expect(creates.map(({ text }) => JSON.parse(text).line_items[0].quantity)).toEqual([1, 1.5]);
});

test('what a business keeps of invalid requests is one finding, with its members', async () => {
  const { url } = await ironmonger();
  const findings = await findingsOf(['check', url, '--probe', 'ucp/generated/checkout-members']);
  const kept = findings.filter(({ check }) => check === 'ucp/response-schema');
  expect(kept.map(({ cause }) => cause)).toEqual(['kept from a request']);
  expect(kept[0].members).toEqual(expect.arrayContaining(['buyer.email', 'buyer.last_name']));
});

test.each([
  [['--step', '1'], '--step needs exactly one --probe, and --case needs --step.'],
  [['--probe', INPUTS, '--case', '1'], '--step needs exactly one --probe, and --case needs --step.'],
  [['--probe', INPUTS, '--step', '2'], 'There is no step 2.'],
  [['--probe', 'ucp/checkout-inputs'], `Unknown probe "ucp/checkout-inputs". Did you mean "${INPUTS}"?`],
])('%j is refused', async (flags, why) => {
  const { url } = await ironmonger();
  const { code, stderr } = await seamline(['check', url, ...flags]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(why)]);
});

test.each(['ucp/cart', 'a2a/discovery', 'ucp/generated/completion-inputs', `${INPUTS} --step 1 --case 999`])(
  '--probe %s, which cannot be played here, is no pass',
  async (probe) => {
    const { url } = await ironmonger();
    expect((await seamline(['check', url, '--probe', ...probe.split(' ')])).code).toBe(3);
  },
);

test('a shop that oversells only to completions at the same moment is found', async () => {
  const paying: (() => void)[] = [];
  let sold = false;
  const shop = await ironmonger({
    unlisted: { 'YXA-1': { title: 'Yxa', price: 39_900 } },
    intercept({ path }, outgoing) {
      if (!path.endsWith('/complete')) return undefined;
      if (sold) return [409, { code: 'out_of_stock', content: 'Slut' }];
      const session = shop.sessions.get(path.split('/').at(-2));
      const order = { id: `ORD-${paying.length}`, permalink_url: 'https://jarn.example/order' };
      paying.push(() => {
        Object.assign(session, { status: 'completed', continue_url: undefined, order });
        outgoing.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(session));
      });
      // The first payment lasts until a second one has begun.
      sold = paying.length === 2;
      if (sold) for (const finish of paying) finish();
      return true;
    },
  });
  const config = { shop: { scarce: { item: 'YXA-1', stock: 4 }, payment: { approved: KORT } } };
  const args = ['check', shop.url, '--probe', 'ucp/generated/last-units', '--allow-orders'];
  const findings = await findingsOf(args, folderWith({ 'seamline.yaml': JSON.stringify(config) }));
  expect(findings.map(({ check }) => check)).toContain('ucp/stated-stock-holds');
});
