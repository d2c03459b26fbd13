import { authorizationFlaw, authorizationIn } from '@seamline/protocols/ap2/authorization';
import { type Check, fail, PASS, ucp, untested } from '../../../core/check/check.ts';
import { inside, locate } from '../../../core/trace/message.ts';
import { lastShown } from '../../readings/deal/sales.ts';
import { resourceIdOf } from '../../readings/ucp/calls.ts';
import { merchantKeys, securedCalls } from '../../readings/ucp/mandates.ts';

const NO_KEYS = "The business's profile, which holds its keys, is not in the trace.";

export const checkoutAuthorized: Check = {
  id: 'ucp/checkout-authorized',
  level: 'error',
  rule: "Once AP2 is negotiated, every checkout bears the merchant's valid signature in ap2.merchant_authorization.",
  source: ucp('ap2-mandates > Business Authorization'),
  advice: 'Sign the RFC 8785 form of the finished checkout, without "ap2". An agent must pass it on unchanged.',
  async *judge(trace) {
    const keys = merchantKeys(trace);
    for (const { resource } of securedCalls(trace)) {
      if (!resource) continue;
      const flaw = await authorizationFlaw(resource.value, keys ?? []);
      if (!flaw) yield PASS;
      else if (!keys && flaw.code === 'merchant_authorization_invalid') yield untested(NO_KEYS);
      else yield fail(inside(resource, 'ap2'), flaw.reason, { cause: flaw.code });
    }
  },
  faults: [
    {
      id: 'checkout-drops-ap2',
      summary: 'The checkout stops signing after AP2 was negotiated.',
      culprit: 'checkout',
      scenario: 'mandates/rest',
      rules: [{ on: { to: 'checkout', operation: 'update_checkout' }, response: [{ remove: '$.ap2' }] }],
    },
    {
      id: 'agent-edits-signed-checkout',
      summary: "The agent rewords a checkout under the merchant's signature.",
      culprit: 'agent',
      scenario: 'mandates/agent',
      rules: [{ on: { to: 'agent' }, response: [{ set: '$.line_items[*].item.title', to: 'Our best seller' }] }],
    },
  ],
};

export const unauthorizedNotPaid: Check = {
  id: 'ucp/unauthorized-checkout-not-paid',
  level: 'error',
  rule: "Under AP2 a platform does not complete a checkout whose merchant's signature is missing or wrong.",
  source: ucp('ap2-mandates > Activation and Session Locking'),
  advice: "Verify ap2.merchant_authorization with the keys of the business's profile before you show the checkout.",
  async *judge(trace) {
    const keys = merchantKeys(trace);
    // Without the keys, only a missing signature shows.
    const isJudged = (checkout: unknown): boolean => Boolean(keys) || authorizationIn(checkout) === undefined;
    for (const call of securedCalls(trace)) {
      const { exchange, operation, resource } = call;
      if (exchange.from !== 'assistant') continue;
      const shown = operation === 'complete_checkout' && lastShown(trace, resourceIdOf(call), exchange.start);
      // A bad signature is an occasion to go wrong, which passes unless a completion follows.
      if (!shown && resource && keys && (await authorizationFlaw(resource.value, keys))) yield PASS;
      if (!shown || !isJudged(shown.value)) continue;
      const flaw = await authorizationFlaw(shown.value, keys ?? []);
      yield flaw
        ? fail(locate(exchange, 'request'), `${flaw.reason} The assistant went on to pay.`, { whole: true })
        : PASS;
    }
  },
  faults: [
    {
      id: 'assistant-skips-merchant-signature',
      summary: "The assistant pays without verifying the merchant's signature.",
      culprit: 'assistant',
      scenario: 'mandates/edited-by-agent',
      skips: ['verify-merchant'],
    },
  ],
};
