import { expect, test } from 'vitest';
import { judge } from '../../../core/check/judge.ts';
import { CATALOGUE } from '../../../setup/catalogue.ts';

const version = '2026-08-25';
const FRAME = `https://shop.example/c?ec_version=${version}&ec_delegate=payment.credential,payment.instruments_change`;

/** Each message is its method, its params, and for a request the host's result and the id. */
async function statusOf(id, messages) {
  const exchanges = messages.map(([method, params, result, own], index) => {
    const rpc = { jsonrpc: '2.0', id: result && (own ?? index) };
    return {
      ...{
        kind: 'message',
        protocol: 'ucp',
        from: 'checkout',
        to: 'assistant',
        operation: method,
        at: 0,
        durationMs: 0,
      },
      ...{ id: index, start: 2 * index, end: 2 * index + 1 },
      request: { url: FRAME, body: JSON.stringify({ ...rpc, method, params }) },
      response: result && { body: JSON.stringify({ ...rpc, result }) },
    };
  });
  const checks = CATALOGUE.checks.filter((check) => check.id === `ucp/embedded-${id}`);
  return (await judge({ exchanges, readers: CATALOGUE.readers, published: new Map() }, checks)).checks[0].status;
}

const OK = { ucp: { version, status: 'success' } };
const refusal = (severity) => ({ ucp: { version, status: 'error' }, messages: [{ type: 'error', severity }] });
const READY = ['ec.ready', { delegate: [] }, OK];
const ERROR = ['ec.error', { error: refusal('unrecoverable') }];
const holding = (quantity) => ({ checkout: { line_items: [{ quantity }], totals: [{ amount: quantity }] } });
const START = ['ec.start', holding(1)];
const [CAUSE, TOTALS] = ['line_items', 'totals'].map((member) => [`ec.${member}.change`, holding(2)]);
const auth = (result, id) => ['ec.auth', {}, result, id];

/** The check, what is wrong, the messages with that flaw, and their sound twin. */
const CASES = [
  ['json-rpc', 'an id that is used twice', [auth(OK, 'a'), auth(OK, 'a')], [auth(OK, 'a'), auth(OK, 'b')]],
  ['json-rpc', 'a method of no known form', [['ec.loyalty.updated', {}]], [['ec.loyalty.change', {}]]],
  ['json-rpc', 'a session error outside params.error', [['ec.error', refusal('unrecoverable')]], [ERROR]],
  [
    'totals-announced',
    'totals before their cause',
    [START, TOTALS, CAUSE],
    [START, CAUSE, TOTALS, ['ec.complete', holding(2)]],
  ],
  ['answer-fits', 'an answer in another release', [['ec.ready', {}, { ucp: { version: '2026-04-08' } }]], [READY]],
  ['answer-fits', 'a success without the credential', [auth(OK)], [auth({ ...OK, credential: 'a' })]],
  [
    'answer-fits',
    'a credential beside an upgrade',
    [['ec.ready', { auth: {} }, { ...OK, upgrade: {}, credential: 'a' }]],
    [['ec.ready', { auth: {} }, { ...OK, upgrade: {} }]],
  ],
  [
    'auth-escalated',
    'a frame that goes on after a refusal that is not recoverable',
    [READY, auth(refusal('requires_buyer_input')), START],
    [READY, auth(refusal('requires_buyer_input')), ERROR],
  ],
];

test.each(CASES)('ucp/embedded-%s finds %s, and passes its sound twin', async (id, _, bad, sound) => {
  expect([await statusOf(id, bad), await statusOf(id, sound)]).toEqual(['failed', 'passed']);
});
