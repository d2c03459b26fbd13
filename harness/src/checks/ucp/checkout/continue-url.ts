import { isSecureUrl } from '@seamline/protocols/http';
import { type Check, holds, quoted, ucp } from '../../../core/check/check.ts';
import { inside } from '../../../core/trace/message.ts';
import { answersTo } from '../../readings/business/calls.ts';
import { isClosed, parts, statusOf, textAt } from '../../readings/business/parts.ts';
import { businessCheck, EVERY_RELEASE } from '../business-check.ts';

const secure = businessCheck({
  id: 'ucp/continue-url-https',
  level: 'error',
  rule: "A checkout's continue_url is an absolute HTTPS URL. Plain HTTP passes on loopback.",
  source: ucp('checkout > Continue URL'),
  advice: "Build it from the shop's public origin.",
  since: EVERY_RELEASE,
  each: answersTo('checkout'),
  judge: ({ resource }) =>
    parts(resource, 'continue_url').map((url) =>
      holds(isSecureUrl(textAt(url.value)), url, `continue_url is ${quoted(url.value)}, which is not HTTPS.`),
    ),
  fault: {
    id: 'continue-url-over-http',
    summary: 'The business hands the buyer over on plain HTTP.',
    probe: 'lifecycle',
    response: [{ set: '$.continue_url', to: 'http://shop.example/checkout' }],
  },
});

const whileOpen = businessCheck({
  id: 'ucp/continue-url-while-open',
  level: 'warning',
  rule: 'A checkout has a continue_url for as long as it is open, and none afterwards.',
  source: ucp('checkout > Continue URL'),
  advice:
    'It lets the buyer finish on your site at any point. Leave it out once the checkout is completed or canceled.',
  since: EVERY_RELEASE,
  each: answersTo('checkout'),
  judge({ resource }) {
    const [url, status, closed] = [inside(resource, 'continue_url'), statusOf(resource), isClosed(resource)];
    const message = `The checkout is ${quoted(status)}, and ${closed ? 'still has a' : 'has no'} continue_url.`;
    return status !== 'requires_escalation' && holds(closed === !url.value, url, message, { cause: String(closed) });
  },
  fault: {
    id: 'continue-url-left-out',
    summary: 'The business gives an open checkout no continue_url.',
    probe: 'lifecycle',
    response: [{ remove: '$.continue_url' }],
  },
});

export const CONTINUE_URL_CHECKS: readonly Check[] = [secure, whileOpen];
