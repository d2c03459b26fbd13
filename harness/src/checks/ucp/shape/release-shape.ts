import { at, isObject, type JsonPath, listAt, objectAt } from '@seamline/protocols/json';
import { CAPABILITY, SHOPPING_SERVICE } from '@seamline/protocols/ucp/names';
import { type Check, fail, orPass, ucp } from '../../../core/check/check.ts';
import { inside } from '../../../core/trace/message.ts';
import { AUGUST } from '../../on-each.ts';
import { type UcpDocument, ucpDocuments } from '../../readings/ucp/documents.ts';
import { dotted } from '../../schemas/conforms.ts';

/** A shape that one release has and another does not. */
interface Mark {
  /** The first release with the new shape. */
  changed: string;
  /** The mark is of the new shape, and so is out of place before that release. Otherwise it is from then on. */
  novel?: boolean;
  path: JsonPath;
  is(value: unknown, document: UcpDocument): boolean;
  says: string;
}

const present = (value: unknown): boolean => value !== undefined;

function keysAlone(other: string): Mark['is'] {
  return (keys, { role, value }) => role === 'profile' && listAt(keys).length > 0 && listAt(value, other).length === 0;
}

const MARKS: readonly Mark[] = [
  { changed: '2026-01-23', path: ['ucp', 'capabilities'], is: Array.isArray, says: 'is an array, as in 2026-01-11' },
  {
    changed: '2026-01-23',
    path: ['ucp', 'services', SHOPPING_SERVICE],
    is: isObject,
    says: 'is one object, as in 2026-01-11',
  },
  {
    changed: '2026-01-23',
    path: ['payment', 'handlers'],
    is: (handlers, { value }) => present(handlers) && !at(value, 'ucp', 'payment_handlers'),
    says: 'holds the handlers, as in 2026-01-11. This release reads ucp.payment_handlers',
  },
  {
    changed: '2026-01-23',
    path: ['payment_data'],
    is: (instrument, { value }) => present(instrument) && !at(value, 'payment'),
    says: 'holds the instrument, as in 2026-01-11. This release reads payment.instruments',
  },
  {
    changed: AUGUST,
    path: ['signing_keys'],
    is: keysAlone('keys'),
    says: 'alone lists its keys. This release reads keys',
  },
  {
    changed: AUGUST,
    novel: true,
    path: ['keys'],
    is: keysAlone('signing_keys'),
    says: 'alone lists its keys. This release reads signing_keys',
  },
  {
    changed: AUGUST,
    path: ['buyer', 'consent'],
    is: (consent) => Object.values(objectAt(consent)).some((value) => typeof value === 'boolean'),
    says: 'holds booleans, as in 2026-04-08. This release has an object for each purpose',
  },
  {
    changed: AUGUST,
    path: ['ucp', 'capabilities', CAPABILITY.ap2],
    is: (entries, { role }) => role === 'profile' && present(entries),
    says: 'is the old name of AP2. This release has dev.ucp.common.payment.ap2_mandate, and the two do not intersect',
  },
];

export const releaseShape: Check = {
  id: 'ucp/release-shape',
  level: 'error',
  rule: 'A document has the shape of the release that it names.',
  source: ucp('overview > Protocol Version'),
  advice: 'Changing ucp.version is not enough: update the SDK or the types that produce the document.',
  *judge(trace) {
    for (const document of ucpDocuments(trace).filter(({ release }) => release)) {
      const { name, version, value, role } = document;
      const foreign = MARKS.filter(
        ({ changed, novel = false, path, is }) => version < changed === novel && is(at(value, ...path), document),
      );
      const claim = `The ${name} ${role === 'request' ? 'is sent in' : 'claims'} ${version}`;
      yield* orPass(
        foreign.map(({ path, says }) =>
          fail(inside(document, ...path), `${claim}, but ${dotted(path)} ${says}.`, { cause: dotted(path) }),
        ),
      );
    }
  },
  faults: [
    {
      id: 'january-shape',
      summary: 'The checkout lists its capabilities as an array, as release 2026-01-11 did.',
      culprit: 'checkout',
      rules: [
        {
          on: { to: 'checkout', operation: 'complete_checkout' },
          response: [{ set: '$.ucp.capabilities', to: [{ name: 'dev.ucp.shopping.checkout', version: '2026-04-08' }] }],
        },
      ],
    },
    {
      id: 'key-list-not-renamed',
      summary: "The business's profile for 2026-08-25 has its keys under signing_keys alone.",
      culprit: 'checkout',
      scenario: 'releases/august-rest',
      rules: [{ on: { operation: 'profile' }, response: [{ remove: '$.keys' }] }],
    },
    {
      id: 'consent-as-booleans',
      summary: 'The checkout answers in 2026-08-25 with the consent flags of 2026-04-08.',
      culprit: 'checkout',
      scenario: 'releases/august-rest',
      rules: [
        { on: { operation: 'get_checkout' }, response: [{ merge: '$.buyer', with: { consent: { marketing: true } } }] },
      ],
    },
  ],
};
