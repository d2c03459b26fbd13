import { isSecureUrl, isSuccess } from '@seamline/protocols/http';
import { isSigned } from '@seamline/protocols/signatures/http-verify';
import { PROFILE_PATH } from '@seamline/protocols/ucp/names';
import { type Check, fail, holds, OWN_RULE, quoted, ucp, untested } from '../../../core/check/check.ts';
import { locate } from '../../../core/trace/message.ts';
import { arrived, type Trace } from '../../../core/trace/trace.ts';
import { UNSIGNED } from '../../faults/stock-edits.ts';
import { onEach } from '../../on-each.ts';
import { signedRequests } from '../../readings/http/signatures.ts';
import { type Webhook, webhooks } from '../../readings/ucp/webhooks.ts';
import { mustBeRefused } from './verifier.ts';

const WEBHOOK = { operation: 'order_webhook' };
const SCENARIO = 'signatures/signed-purchase';
/** A sender that missed the acknowledgement may well send again within this time. */
const REDELIVERY_MS = 5 * 60_000;

export const webhookSigned: Check = {
  id: 'ucp/webhook-signed',
  level: 'error',
  rule: 'Every order webhook is signed.',
  source: ucp('order > Webhook Signature Verification'),
  advice: "Send Content-Digest, Signature-Input and Signature, made with a key from the business's profile.",
  judge: onEach(webhooks, (webhook) => {
    if (webhook.january)
      return untested('Seamline does not verify the Request-Signature header of the UCP releases of January 2026.');
    return holds(isSigned(webhook.exchange.request), webhook, 'The webhook has no signature.');
  }),
  faults: [
    {
      id: 'webhook-unsigned',
      summary: 'The checkout sends its webhook without a signature.',
      culprit: 'checkout',
      scenario: SCENARIO,
      rules: [{ on: WEBHOOK, request: UNSIGNED }],
    },
  ],
};

export const webhookSigner: Check = {
  id: 'ucp/webhook-signer',
  level: 'error',
  rule: "A webhook's UCP-Agent names the profile of the business with which the order was placed.",
  source: ucp('order > Verification (Platform)'),
  advice: 'Send UCP-Agent: profile="<the business\'s origin>/.well-known/ucp".',
  *judge(trace) {
    for (const webhook of webhooks(trace).filter(({ january }) => !january)) {
      const { signer, fromBusiness, orderId } = webhook;
      const message = `The webhook for order ${quoted(orderId)} names ${quoted(signer)} as its sender, which is not the business of that order.`;
      if (!signer) yield fail(webhook, `The webhook for order ${quoted(orderId)} names no profile in UCP-Agent.`);
      else if (fromBusiness === undefined && !(isSecureUrl(signer) && signer.includes(PROFILE_PATH)))
        yield fail(
          webhook,
          `The webhook names ${quoted(signer)} as its sender. Expected an HTTPS URL at ${PROFILE_PATH}.`,
        );
      else
        yield fromBusiness === undefined
          ? untested("The trace does not hold the business's profile.")
          : holds(fromBusiness, webhook, message);
    }
  },
  faults: [
    {
      id: 'webhook-from-another-merchant',
      summary: 'The webhook is signed by another merchant, in its own name.',
      culprit: 'checkout',
      scenario: SCENARIO,
      rules: [
        {
          on: WEBHOOK,
          request: [
            { header: 'ucp-agent', to: 'profile="https://another-merchant.example/.well-known/ucp"' },
            { sign: { by: 'stranger', kid: 'unknown' } },
          ],
        },
      ],
    },
  ],
};

function flawOf(trace: Trace, { exchange, fromBusiness }: Webhook): string | undefined {
  if (!isSigned(exchange.request)) return 'it has no signature';
  if (fromBusiness === false) return 'it does not come from the business of that order';
  return mustBeRefused(signedRequests(trace).get(exchange))?.reason;
}

export const badWebhookRefused: Check = {
  id: 'ucp/bad-webhook-refused',
  level: 'warning',
  rule: 'A platform does not acknowledge a webhook that is unsigned, forged or from another business. The spec has it reject these, and also lets it answer before it processes, so a 2xx only warns.',
  source: ucp('order > Verification (Platform)'),
  advice: "Before answering, verify the signature with the keys of the order's own business.",
  judge: onEach(webhooks, (webhook, trace) => {
    const { exchange, january } = webhook;
    const flaw = !january && exchange.response && arrived(exchange) && flawOf(trace, webhook);
    const message = `The webhook was acknowledged although ${flaw}.`;
    return flaw ? holds(!isSuccess(exchange.response?.status), locate(exchange, 'response'), message) : undefined;
  }),
  faults: [
    {
      id: 'assistant-trusts-any-webhook',
      summary: 'The assistant accepts a forged webhook.',
      culprit: 'assistant',
      scenario: 'signatures/webhook-forged',
      rules: [{ on: WEBHOOK, request: [{ sign: {} }] }],
    },
  ],
};

export const webhookNotReplayed: Check = {
  id: 'ucp/webhook-not-replayed',
  level: 'warning',
  rule: 'An event does not come again long after it was acknowledged.',
  source: OWN_RULE,
  advice:
    'Stop delivering at the first 2xx. As a platform, remember each Webhook-Id, since an old event would undo newer ones.',
  *judge(trace) {
    const acknowledgedAt = new Map<string, number>();
    for (const webhook of webhooks(trace)) {
      const { at, request, response, network } = webhook.exchange;
      // The spec leaves Webhook-Id unsigned, so a replay can change that and keep the signature.
      const marks = [webhook.eventId, request.headers.signature].filter((mark) => mark !== undefined);
      const age = at - Math.min(at, ...marks.flatMap((mark) => acknowledgedAt.get(mark) ?? []));
      const message = `The event ${quoted(webhook.eventId)} is replayed ${Math.round(age / 60_000)} minutes after it was acknowledged.`;
      yield holds(age < REDELIVERY_MS, webhook, message);
      if (!isSuccess(response?.status) || network === 'lost-answer') continue;
      for (const mark of marks) acknowledgedAt.set(mark, acknowledgedAt.get(mark) ?? at);
    }
  },
  faults: [
    {
      id: 'webhook-replayed',
      summary: 'An acknowledged webhook comes again a day later.',
      culprit: 'checkout',
      scenario: SCENARIO,
      rules: [{ on: { ...WEBHOOK, nth: 1 }, response: [{ status: 500 }] }],
    },
  ],
};
