import { expect, test } from 'vitest';
import { bed } from './bed.ts';
import { folderWith, seamline } from './cli.ts';

const BASKET = '{ line_items: [{ item: { id: assam }, quantity: 1 }] }';

/** Plays steps against a business whose calls behind its frame are out of sight. Gives the findings, and how each step went. */
async function play(steps: string) {
  const { testbed } = await bed();
  const { payment, buyers } = testbed.shop;
  const folder = folderWith({
    'seamline.yaml': JSON.stringify({
      targets: { checkout: testbed.urls.checkout },
      shop: { payment },
      buyers: Object.values(buyers),
    }),
    'story.yaml': `steps:${steps}`,
  });
  const { stdout } = await seamline(['run', 'story.yaml', '--allow-orders', '--json', '--timeout', '60000'], folder);
  const [run] = JSON.parse(stdout).runs;
  return {
    findings: run.findings.map(({ check, message }) => `${check}: ${message}`),
    steps: [...new Set(run.steps.map(({ status, message }) => message ?? status))],
  };
}

test("what the buyer changes in another's frames is no finding, and a slow payment is sat out", async () => {
  const outcome = await play(`
  - { checkout.call: create_cart, with: ${BASKET}, save: { cart: $.id } }
  - { embedded.open: cart }
  - { embedded.press: One more, until: ep.cart.line_items.change }
  - { embedded.press: One more, until: ep.cart.line_items.change }
  - { embedded.press: One less, until: ep.cart.line_items.change }
  - { embedded.press: Done }
  - { checkout.call: create_checkout, with: { cart_id: "\${cart}", line_items: [{ item: { id: assam }, quantity: 1 }] } }
  - { checkout.call: prepare_checkout }
  - { embedded.open: checkout, refuse: true }
  - { embedded.open: checkout, delegate: [payment.credential, fulfillment.address_change] }
  - { embedded.press: Change address, address: { address_country: DE }, until: ec.totals.change }
  - { embedded.press: Express shipping, until: ec.totals.change }
  - { checkout.call: get_checkout }
  - { embedded.press: Pay, pay: pending, confirm: approve }
  - { checkout.call: get_checkout, expect: { $.status: completed, "$.line_items[0].quantity": 2 } }`);
  expect(outcome).toEqual({ findings: [], steps: ['passed'] });
});

test("a frame on an origin that the user has not named does not get the buyer's token", async () => {
  const outcome = await play(`
  - { identity.link: buyer-1 }
  - { checkout.call: create_checkout, with: ${BASKET} }
  - { embedded.open: checkout }`);
  expect(outcome).toEqual({
    findings: [],
    steps: ['passed', expect.stringMatching(/^The frame asks for a credential/)],
  });
});
