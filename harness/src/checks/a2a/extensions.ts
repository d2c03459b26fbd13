import { declaredExtensions } from '@seamline/protocols/a2a/interfaces';
import { sendsMessage } from '@seamline/protocols/a2a/methods';
import { EXTENSION_HEADERS, extensionsIn, requestedExtensions } from '@seamline/protocols/a2a/names';
import { isUcpExtension } from '@seamline/protocols/ucp/a2a-binding';
import { a2a, type Check, holds, quoted } from '../../core/check/check.ts';
import { locate } from '../../core/trace/message.ts';
import { faultIn } from '../faults/fault-in.ts';
import { a2aCalls, cardFor, titleOf } from '../readings/a2a/calls.ts';
import { groundsOf, soundCalls } from './grounds.ts';
import { editing } from './proving.ts';
import { refusals } from './refusal.ts';

const [CURRENT, FORMER] = EXTENSION_HEADERS;

export const extensionHeader: Check = {
  id: 'a2a/extension-header',
  // UCP's binding still names the old header, so a client that sends it alone follows one of two specs.
  level: 'warning',
  rule: 'A client requests extensions in the header of its version: A2A-Extensions in 1.0, X-A2A-Extensions in 0.3.',
  source: a2a('3.2.6'),
  advice:
    "Send the URI in A2A-Extensions too. 1.0 reads A2A-Extensions. UCP's binding still names X-A2A-Extensions, so send and accept both.",
  *judge(trace) {
    for (const call of a2aCalls(trace)) {
      const { headers } = call.exchange.request;
      const [read, other] = call.legacy
        ? ['X-A2A-Extensions', 'A2A-Extensions']
        : ['A2A-Extensions', 'X-A2A-Extensions'];
      for (const uri of requestedExtensions(headers)) {
        yield holds(
          extensionsIn(headers[read.toLowerCase()]).includes(uri),
          locate(call.exchange, 'request'),
          `${titleOf(call)} requests ${quoted(uri)} only in ${other}. Its version reads ${read}, so the extension may stay off.`,
        );
      }
    }
  },
  faults: [
    {
      id: 'extension-header-renamed',
      summary: 'The assistant sends only X-A2A-Extensions to an interface of 1.0.',
      culprit: 'assistant',
      scenario: 'journeys/agent-alone',
      rules: [{ on: { to: 'agent' }, request: [{ header: CURRENT }] }],
    },
  ],
};

export const extensionConfirmed: Check = {
  id: 'a2a/extension-confirmed',
  level: 'warning',
  rule: "The answer to a message lists the extensions that it activated. UCP's is activated by either header.",
  source: a2a('4.6'),
  advice:
    "Echo each activated URI in A2A-Extensions. UCP's binding still names X-A2A-Extensions, so send and accept both.",
  *judge(trace) {
    // The headers of a stream leave before an agent may know what it will activate.
    for (const call of soundCalls(trace).filter(({ method, error }) => method === 'SendMessage' && !error)) {
      const { request, response } = call.exchange;
      const asked = extensionsIn(request.headers[call.legacy ? FORMER : CURRENT]);
      const confirmed = requestedExtensions(response?.headers ?? {});
      for (const uri of declaredExtensions(cardFor(trace, call))) {
        const oldWay =
          !asked.includes(uri) && isUcpExtension(uri) && requestedExtensions(request.headers).includes(uri);
        if (!asked.includes(uri) && !oldWay) continue;
        yield holds(
          confirmed.includes(uri),
          locate(call.exchange, 'response'),
          `The agent did not confirm ${quoted(uri)}, which its card declares and ${oldWay ? "X-A2A-Extensions requested, as UCP's binding says" : 'the client requested'}.`,
        );
      }
    }
  },
  faults: [
    faultIn(
      'a2a/extensions',
      'old-extension-header-ignored',
      'The agent reads only A2A-Extensions, so UCP stays off for a client that follows its binding.',
      {
        on: { operation: 'SendMessage', deliberate: true },
        request: [{ header: FORMER }],
      },
    ),
  ],
};

export const requiredExtension: Check = {
  id: 'a2a/required-extension-enforced',
  level: 'error',
  rule: 'A message that does not request an extension which the card requires is refused.',
  source: a2a('3.3.4'),
  advice: 'Answer ExtensionSupportRequired, or do not mark the extension as required.',
  *judge(trace) {
    yield* refusals(trace, 'extension');
    for (const call of soundCalls(trace).filter(({ method }) => sendsMessage(method))) {
      if (cardFor(trace, call) === undefined) continue;
      yield holds(
        call.error?.name !== 'ExtensionSupportRequired',
        locate(call.exchange, 'response'),
        'The agent demands an extension that its card does not mark as required.',
      );
    }
  },
  faults: [
    faultIn(
      'a2a/extensions',
      'required-extension-waived',
      'The agent marks an extension as required, and serves messages without it.',
      editing('card', { merge: '$.capabilities.extensions[0]', with: { required: true } }),
    ),
  ],
};

export const unknownExtension: Check = {
  id: 'a2a/unknown-extension-ignored',
  level: 'warning',
  rule: 'An extension that the card does not declare is ignored: it is neither refused nor confirmed.',
  source: a2a('4.6.3'),
  advice: 'Activate only the requested extensions that you know, and go on without the others.',
  *judge(trace) {
    for (const [call, grounds] of groundsOf(trace)) {
      const card = cardFor(trace, call);
      if (card === undefined || grounds.some(({ name }) => name === 'extension')) continue;
      const { request, response } = call.exchange;
      for (const uri of requestedExtensions(request.headers).filter((one) => !declaredExtensions(card).includes(one))) {
        const confirmed = requestedExtensions(response?.headers ?? {}).includes(uri);
        const refused = call.error?.name === 'ExtensionSupportRequired';
        yield holds(
          !confirmed && !refused,
          locate(call.exchange, 'response'),
          `The agent ${confirmed ? 'confirmed' : 'refused'} ${quoted(uri)}, which its card does not declare.`,
        );
      }
    }
  },
  faults: [
    faultIn(
      'a2a/unknown-tasks',
      'unknown-extension-confirmed',
      'The agent confirms an extension that it does not know.',
      editing('ListTasks', { header: CURRENT, to: 'https://example.com/extensions/unknown/v1' }),
    ),
  ],
};
