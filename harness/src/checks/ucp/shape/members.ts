import { type UnknownMember, unknownMembers } from '@seamline/protocols/shape';
import { type Check, fail, OWN_RULE, orPass, quoted, ucp } from '../../../core/check/check.ts';
import { inside } from '../../../core/trace/message.ts';
import { view } from '../../../core/trace/trace.ts';
import { type UcpDocument, ucpDocuments } from '../../readings/ucp/documents.ts';
import { dotted, respelt } from '../../schemas/conforms.ts';

const strangers = view(({ schema, value }: UcpDocument): UnknownMember[] =>
  schema ? unknownMembers(schema, value) : [],
);

export const memberNames: Check = {
  id: 'ucp/member-names',
  level: 'warning',
  rule: 'No optional member is spelt another way. Objects are open, so a schema would let it pass unread.',
  source: OWN_RULE,
  advice: "UCP's members are snake_case. Look for a serialiser that converts names.",
  *judge(trace) {
    for (const document of ucpDocuments(trace).filter(({ schema }) => schema)) {
      yield* orPass(
        strangers(document).flatMap((member) => {
          const known = respelt(member);
          const message = `The ${document.name} has ${quoted(member.name)} where readers look for ${quoted(known)}.`;
          if (!known) return [];
          const grounds = [inside(document, ...member.path.with(-1, known))];
          return fail(inside(document, ...member.path), message, { cause: known, grounds });
        }),
      );
    }
  },
  faults: [
    {
      id: 'optional-field-renamed',
      summary: 'The checkout renames expires_at to expiresAt.',
      culprit: 'checkout',
      rules: [{ on: { to: 'checkout' }, response: [{ rename: '$.expires_at', to: 'expiresAt' }] }],
    },
  ],
};

/** What only a business may state. The spec's own examples send `id` on an update, so that is left alone. */
const BUSINESS_ONLY =
  /^(status|currency|totals|links|order|line_items\[\]\.(totals|item\.(price|title))|discounts\.applied)$/;

export const requestMembers: Check = {
  id: 'ucp/request-members',
  level: 'warning',
  rule: 'A request holds no member that only the business may state, such as a price or a total.',
  source: ucp('overview > Schema Composition'),
  advice: 'Build each request from ids and quantities. A business that trusts an echoed price can be cheated.',
  *judge(trace) {
    for (const document of ucpDocuments(trace).filter(({ role, schema }) => role === 'request' && schema)) {
      const leaked = strangers(document).filter(({ path }) => BUSINESS_ONLY.test(dotted(path, true)));
      yield* orPass(
        leaked.map(({ path }) =>
          fail(
            inside(document, ...path),
            `The ${document.name} states ${dotted(path)}, which is the business's to say.`,
            {
              cause: 'leak',
            },
          ),
        ),
      );
    }
  },
  faults: [
    {
      id: 'price-in-request',
      summary: 'The agent tells the checkout what each item costs.',
      culprit: 'agent',
      rules: [
        {
          on: { from: 'agent', operation: 'create_checkout' },
          request: [{ merge: '$.line_items[*].item', with: { price: 1 } }],
        },
      ],
    },
  ],
};
