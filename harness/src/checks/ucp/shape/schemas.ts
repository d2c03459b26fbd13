import { at, listAt } from '@seamline/protocols/json';
import type { Release } from '@seamline/protocols/ucp/releases/release';
import { type Check, fail, ucp, untested, type Verdict } from '../../../core/check/check.ts';
import { inside, locate } from '../../../core/trace/message.ts';
import type { Trace } from '../../../core/trace/trace.ts';
import { type UcpDocument, ucpDocuments } from '../../readings/ucp/documents.ts';
import { flawsIn } from '../../readings/ucp/flaws.ts';
import { conforms, dotted } from '../../schemas/conforms.ts';

/** The entries of a business's capabilities that have a schema of their own. */
function* validateEntries(profile: UcpDocument, { entries }: Release): Iterable<Verdict> {
  for (const [name, schema] of Object.entries(entries)) {
    const listed = inside(profile, 'ucp', 'capabilities', name);
    for (const index of listAt(listed.value).keys())
      yield* conforms(inside(listed, index), schema, `entry for ${name}`);
  }
}

function* validate(trace: Trace, role: UcpDocument['role']): Iterable<Verdict> {
  for (const document of ucpDocuments(trace).filter((one) => one.role === role)) {
    const { schema, release, version, name, owner, value } = document;
    if (!schema || !release) {
      yield untested(`There is no model of ${release ? `the ${name} in ` : ''}UCP ${version}.`);
      continue;
    }
    // The trace reads a profile that lacks its wrapper as if it had one, so that the rest of it is judged too.
    const wrapper = locate(document.exchange, document.side, ['ucp']);
    if (owner === 'business' && wrapper.value === undefined && at(value, 'ucp'))
      yield fail(wrapper, `In the ${name}, ucp is required, and missing.`, { cause: 'ucp' });
    yield* conforms(document, schema, name);
    if (owner === 'business') yield* validateEntries(document, release);
  }
}

/** A business that keeps invalid requests shows them again. That is one cause, in however many members. */
function* validateAnswers(trace: Trace): Iterable<Verdict> {
  const probes = ucpDocuments(trace).flatMap(({ role, call }) =>
    role === 'request' && call?.exchange.deliberate ? call : [],
  );
  const broken = new Set(probes.flatMap((call) => flawsIn(trace)(call)).map(({ path }) => dotted(path, true)));
  for (const verdict of validate(trace, 'response')) {
    const member = verdict.kind === 'fail' ? verdict.cause : undefined;
    if (verdict.kind !== 'fail' || member === undefined || !broken.has(member)) yield verdict;
    else {
      const message = `${verdict.message} A request was invalid there, and should have been refused.`;
      yield { ...verdict, message, cause: 'kept from a request', member };
    }
  }
}

export const profileSchema: Check = {
  id: 'ucp/profile-schema',
  level: 'error',
  rule: 'The profiles of the business and of the platform meet their schemas.',
  source: ucp('overview > Profile Structure'),
  advice:
    "Correct this member of the profile. To find the rest, validate against the schema's business_profile or platform_profile, not its root, which accepts either.",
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
  advice: 'Correct this member. To find the rest, validate each request against the request schema of its operation.',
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
  advice:
    'Correct this member. To find the rest, validate your answers against the schemas of the release that ucp.version names.',
  judge: validateAnswers,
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
      id: 'destination-without-type',
      summary: 'The checkout answers in 2026-08-25 without the type of a destination.',
      culprit: 'checkout',
      scenario: 'releases/august-rest',
      rules: [{ on: { operation: 'get_checkout' }, response: [{ remove: '$..destinations[*].type' }] }],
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
