import { stringAt } from '@seamline/protocols/json';
import { type Check, holds, ucp } from '../../../core/check/check.ts';
import { onEach } from '../../on-each.ts';
import { parts, textAt } from '../../readings/business/parts.ts';
import { ucpCalls } from '../../readings/ucp/calls.ts';

export const claimNamesNoBuyer: Check = {
  id: 'ucp/claim-names-no-buyer',
  level: 'error',
  rule: "An eligibility claim holds neither the buyer's full name nor their email address or phone number.",
  source: ucp('checkout > Context'),
  advice:
    'Name the programme, such as com.example.loyalty_gold. Who the buyer is belongs in buyer, or in a linked identity.',
  judge: onEach(ucpCalls, ({ request, resource }) =>
    (request ? parts(request, 'context', 'eligibility') : []).map((claim) => {
      const plain = (text: string): string =>
        text
          .normalize('NFKD')
          .toLowerCase()
          .replace(/[^a-z0-9]/g, '');
      const marks = [request, resource].flatMap((one) =>
        [['first_name', 'last_name'], ['email'], ['phone_number']].map((members) => {
          const details = members.map((member) => plain(stringAt(one?.value, 'buyer', member) ?? ''));
          return details.every(Boolean) ? details.join('') : '';
        }),
      );
      // The first two labels are the programme's domain, and a brand may be named after a person.
      const name = plain(textAt(claim.value).split('.').slice(2).join(''));
      return holds(
        !marks.some((mark) => mark.length > 5 && name.includes(mark)),
        claim,
        'A claim identifies the buyer.',
      );
    }),
  ),
  faults: [
    {
      id: 'claim-names-buyer',
      summary: "The assistant puts the buyer's name into an eligibility claim.",
      culprit: 'assistant',
      scenario: 'conformance/ucp/same-basket',
      rules: [
        {
          on: { operation: 'create_checkout', has: '$.context.eligibility' },
          request: [
            { merge: '$', with: { buyer: { first_name: 'Test', last_name: 'Buyer' } } },
            { set: '$.context.eligibility[0]', to: 'example.club.test_buyer' },
          ],
        },
      ],
    },
  ],
};
