import type { Trace } from '../../trace/trace.ts';
import { type UcpDocument, ucpDocuments } from '../../trace/ucp-documents.ts';
import { type Check, ucp, untested, type Verdict } from '../check.ts';
import { conforms } from '../conforms.ts';

function* validate(trace: Trace, role: UcpDocument['role']): Iterable<Verdict> {
  for (const document of ucpDocuments(trace).filter((one) => one.role === role)) {
    if (document.schema) yield* conforms(document, document.schema, document.name);
    else yield untested(`There is no model of UCP ${document.version}.`);
  }
}

export const profileSchema: Check = {
  id: 'ucp/profile-schema',
  level: 'error',
  rule: 'The profiles of the business and of the platform meet their schemas.',
  source: ucp('overview > Profile Structure'),
  advice: "Validate against the schema's business_profile or platform_profile, not its root, which accepts either.",
  follows: ['ucp/release-shape'],
  judge: (trace) => validate(trace, 'profile'),
  faults: [
    {
      id: 'profile-without-handlers',
      summary: "The business's profile leaves out payment_handlers.",
      culprit: 'checkout',
      rules: [{ on: { operation: 'profile' }, response: [{ remove: '$.ucp.payment_handlers' }] }],
    },
  ],
};

export const requestSchema: Check = {
  id: 'ucp/request-schema',
  level: 'error',
  rule: "A request meets its operation's schema, with the negotiated extensions.",
  source: ucp('overview > Schema Composition'),
  advice: 'Resolve the schema for the operation and the request direction, and validate before sending.',
  follows: ['ucp/mandates-valid'],
  judge: (trace) => validate(trace, 'request'),
  faults: [
    {
      id: 'quantity-as-text',
      summary: 'The agent passes quantities on as strings.',
      culprit: 'agent',
      rules: [
        { on: { from: 'agent', operation: 'create_checkout' }, request: [{ quote: '$.line_items[*].quantity' }] },
      ],
    },
  ],
};

export const responseSchema: Check = {
  id: 'ucp/response-schema',
  level: 'error',
  rule: 'An answer is the resource, with the negotiated extensions, or the error envelope.',
  source: ucp('overview > Schema Composition'),
  advice: 'Validate answers against the schemas of the release that ucp.version names.',
  follows: ['ucp/release-shape'],
  judge: (trace) => validate(trace, 'response'),
  faults: [
    {
      id: 'field-renamed',
      summary: 'The agent renames line_items to lineItems.',
      culprit: 'agent',
      rules: [
        {
          on: { to: 'agent', operation: 'complete_checkout' },
          response: [{ rename: '$.line_items', to: 'lineItems' }],
        },
      ],
    },
    {
      id: 'field-retyped',
      summary: 'The checkout sends unit prices as strings.',
      culprit: 'checkout',
      rules: [
        { on: { to: 'checkout', operation: 'update_checkout' }, response: [{ quote: '$.line_items[*].item.price' }] },
      ],
    },
    {
      id: 'field-dropped',
      summary: 'The checkout leaves out the required links.',
      culprit: 'checkout',
      rules: [{ on: { to: 'checkout', operation: 'create_checkout' }, response: [{ remove: '$.links' }] }],
    },
    {
      id: 'discount-positive',
      summary: 'The checkout states a discount as a positive amount.',
      culprit: 'checkout',
      scenario: 'money/discount',
      rules: [{ on: { to: 'checkout' }, response: [{ scale: "$.totals[?@.type=='items_discount'].amount", by: -1 }] }],
    },
  ],
};
