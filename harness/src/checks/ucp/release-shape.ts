import { at, isObject, type JsonPath } from '@seamline/protocols/json';
import { SHOPPING_SERVICE } from '@seamline/protocols/ucp/names';
import { inside } from '../../trace/message.ts';
import { ucpDocuments } from '../../trace/ucp-documents.ts';
import { type Check, fail, orPass, ucp } from '../check.ts';
import { dotted } from '../conforms.ts';

/** Shapes that belong to one release alone. */
const MARKS: readonly { release: string; path: JsonPath; is(value: unknown): boolean; shape: string }[] = [
  { release: '2026-01-11', path: ['ucp', 'capabilities'], is: Array.isArray, shape: 'an array' },
  { release: '2026-01-11', path: ['ucp', 'services', SHOPPING_SERVICE], is: isObject, shape: 'one object' },
];

export const releaseShape: Check = {
  id: 'ucp/release-shape',
  level: 'error',
  rule: 'A document has the shape of the release that it names.',
  source: ucp('overview > Protocol Version'),
  advice: 'Changing ucp.version is not enough: update the SDK or the types that produce the document.',
  *judge(trace) {
    for (const document of ucpDocuments(trace).filter(({ role }) => role !== 'request')) {
      const foreign = MARKS.filter(
        ({ release, path, is }) => release !== document.version && is(at(document.value, ...path)),
      );
      yield* orPass(
        foreign.map(({ release, path, shape }) =>
          fail(
            inside(document, ...path),
            `The ${document.name} claims ${document.version}, but ${dotted(path)} is ${shape}, as in ${release}.`,
            { cause: dotted(path) },
          ),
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
  ],
};
