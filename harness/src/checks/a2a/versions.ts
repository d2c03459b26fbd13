import { A2A_VERSION } from '@seamline/protocols/a2a/names';
import { a2a, type Check, holds, quoted } from '../../core/check/check.ts';
import { locate } from '../../core/trace/message.ts';
import { faultIn } from '../faults/fault-in.ts';
import { a2aCalls, titleOf } from '../readings/a2a/calls.ts';
import { groundsOf, interfacesAt } from './grounds.ts';
import { erring, RPC } from './proving.ts';
import { refusals } from './refusal.ts';

const AS_CURRENT = [{ header: 'a2a-version', to: A2A_VERSION }];

export const versionSent: Check = {
  id: 'a2a/version-sent',
  level: 'error',
  rule: 'A client of 1.0 says so with every request.',
  source: a2a('3.6.1'),
  advice: 'Send A2A-Version: 1.0. Without it an agent has to read the request as 0.3.',
  *judge(trace) {
    for (const call of a2aCalls(trace).filter(({ method, legacy }) => method && !legacy)) {
      yield holds(
        call.version >= A2A_VERSION,
        locate(call.exchange, 'request'),
        `${titleOf(call)} is written as 1.0, and its A2A-Version header is ${quoted(call.exchange.request.headers['a2a-version'])}.`,
      );
    }
  },
  faults: [
    {
      ...faultIn('a2a/unknown-tasks', 'version-not-sent', 'The assistant leaves out A2A-Version.', {
        on: { operation: 'ListTasks', deliberate: false },
        request: [{ header: 'a2a-version' }],
      }),
      culprit: 'assistant',
    },
  ],
};

export const versionRefused: Check = {
  id: 'a2a/unknown-version-refused',
  level: 'error',
  rule: 'A version that an interface does not have is answered with VersionNotSupported.',
  source: a2a('3.6.2'),
  advice: 'Read A2A-Version before anything else, and answer -32009 for one that the card does not list.',
  judge: (trace) => refusals(trace, 'version'),
  faults: [
    faultIn(
      'a2a/bad-requests',
      'any-version-served',
      'The agent serves a version that does not exist.',
      erring({ answerHas: '$[?@.code == -32009]' }, 'MethodNotFound'),
    ),
  ],
};

export const absentVersion: Check = {
  id: 'a2a/absent-version-is-legacy',
  level: 'error',
  rule: 'A request without a version is read as 0.3, so one that is written as 1.0 is refused.',
  source: a2a('3.6.2'),
  advice:
    'Read a request without A2A-Version as 0.3, and answer -32009 if you do not serve that. A client of 0.3 sends no version, and cannot read an answer of 1.0.',
  judge: (trace) => refusals(trace, 'versionless'),
  faults: [
    faultIn('a2a/versions', 'no-version-read-as-newest', 'The agent reads a request without a version as 1.0.', {
      on: { operation: 'ListTasks', has: RPC },
      request: AS_CURRENT,
    }),
  ],
};

export const patchIgnored: Check = {
  id: 'a2a/patch-version-ignored',
  // §3.6 has an agent ignore a patch number, and §14.2.1 forbids a client to send one.
  level: 'warning',
  rule: 'A version that the card lists is served, whatever patch number the request adds.',
  source: a2a('3.6'),
  advice: 'Compare only major and minor: 1.0.1 is 1.0.',
  *judge(trace) {
    for (const call of groundsOf(trace).keys()) {
      if (!interfacesAt(trace, call).some(({ version }) => version === call.version)) continue;
      const asked = call.exchange.request.headers['a2a-version'];
      if (!asked || asked === call.version) continue;
      yield holds(
        call.error?.name !== 'VersionNotSupported',
        locate(call.exchange, 'response'),
        `The agent refused version ${quoted(asked)}, though its card lists ${call.version}.`,
      );
    }
  },
  faults: [
    faultIn(
      'a2a/versions',
      'patch-version-refused',
      'The agent refuses version 1.0.1.',
      erring(
        { operation: 'GetTask', has: "$.params[?@ == '00000000-0000-4000-8000-000000000101']" },
        'VersionNotSupported',
      ),
    ),
  ],
};
