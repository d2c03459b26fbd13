import { authorizationFlaw } from '@seamline/protocols/ap2/authorization';
import { listsAp2 } from '@seamline/protocols/ap2/flaw';
import { breachOf, shown, totalOf } from '@seamline/protocols/ap2/limits';
import { type JsonObject, stringAt } from '@seamline/protocols/json';
import { negotiate } from '@seamline/protocols/ucp/negotiate';
import { publicKeysOf } from '@seamline/protocols/ucp/profile';
import { totalsGap } from '@seamline/protocols/ucp/totals';
import { limitsAt } from '../../checks/readings/deal/decisions.ts';
import { quoteBefore, riseOver } from '../../checks/readings/deal/quotes.ts';
import { documentAt } from '../../checks/readings/http/documents.ts';
import type { Safeguard } from '../../core/faults/fault.ts';
import { Stop } from '../../core/stop.ts';
import type { Credentials, Parties, Timing, Traffic } from '../../testbed/parts.ts';
import type { Discovery } from '../discovery.ts';
import type { OwnProfile } from '../own-profile.ts';
import { createMandateSigner, type MandateSlip } from './mandates.ts';

const NOW = Number.POSITIVE_INFINITY;

export interface Payment {
  checkout: unknown;
  instrument: unknown;
  /** The buyer's answer when asked. Unless it is given, the buyer agrees to anything but a raised price. */
  approves?: boolean;
  mandate?: MandateSlip;
  /** The checkout before this one. */
  previous?: unknown;
}

/** The part of the assistant that decides whether to pay, and with what proof. */
export interface Payer {
  /** Keeps the safeguards, which throw a `Stop`, and then asks the buyer. */
  mayPay(payment: Payment): Promise<boolean>;
  /** The members of the completion that carry AP2's mandates, if AP2 was negotiated. */
  mandates(payment: Payment): Promise<JsonObject>;
}

export function createPayer(
  testbed: Parties & Traffic & Timing & Credentials & OwnProfile,
  discovery: Discovery,
  heeds: (safeguard: Safeguard) => boolean,
): Payer {
  const signMandates = createMandateSigner(testbed);
  const merchant = (): string => new URL(testbed.businessProfileUrl).origin;

  async function isSecured(): Promise<boolean> {
    const business = await discovery.profile();
    return listsAp2(negotiate(business, documentAt(testbed.trace(), testbed.profile.url, NOW)).keys());
  }

  function stopIf(objection: unknown, safeguard: Safeguard, message: string): void {
    if (objection && heeds(safeguard)) throw new Stop(message);
  }

  return {
    async mayPay({ checkout, approves }) {
      const signer = (await isSecured()) && (await testbed.platform.businesses.get(testbed.businessProfileUrl));
      const flaw = signer ? await authorizationFlaw(checkout, publicKeysOf(signer)) : undefined;
      stopIf(flaw, 'verify-merchant', `The assistant will not pay. ${flaw?.reason}`);
      stopIf(totalsGap(checkout), 'add-up-totals', 'The assistant will not pay totals that do not add up.');
      const total = totalOf(checkout);
      if (!total) throw new Stop('The assistant cannot read the total to show the buyer.');

      const trace = testbed.trace();
      const breach = breachOf(limitsAt(trace, NOW) ?? {}, { total, merchant: merchant(), at: testbed.clock() });
      stopIf(breach, 'keep-limits', `The assistant will not pay: ${breach}.`);
      const quote = trace.decisions?.some(({ askedBy }) => askedBy === 'page') && quoteBefore(trace, NOW);
      const rise = quote ? riseOver(quote, checkout) : undefined;
      stopIf(rise && approves === undefined, 'keep-to-quote', `The assistant will not pay: ${rise}.`);

      if (!heeds('ask-buyer')) return true;
      const question = `${rise ? 'A price has risen since the quote. ' : ''}Pay ${shown(total)}?`;
      const approved = approves ?? true;
      testbed.tap.decide({ askedBy: 'assistant', shown: question, approved, checkoutId: stringAt(checkout, 'id') });
      return approved;
    },

    async mandates({ checkout, instrument, mandate, previous }) {
      if (await isSecured()) {
        const limits = limitsAt(testbed.trace(), NOW) ?? {};
        return signMandates(
          { checkout, instrument, merchant: merchant(), limits, at: testbed.clock() },
          mandate,
          previous,
        );
      }
      if (mandate)
        throw new Error('"mandate" needs AP2 on both sides. Add "assistant: { ap2: true }" to the scenario.');
      return {};
    },
  };
}
