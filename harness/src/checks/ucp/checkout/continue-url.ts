import { isSecureUrl } from '@seamline/protocols/http';
import { type Check, holds, quoted, ucp } from '../../../core/check/check.ts';
import { inside } from '../../../core/trace/message.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { EVERY_RELEASE, onEachSince } from '../../on-each.ts';
import { answersTo, callsOf } from '../../readings/business/calls.ts';
import { isClosed, parts, statusOf, textAt } from '../../readings/business/parts.ts';

const secure: Check = {
  id: 'ucp/continue-url-https',
  level: 'error',
  rule: 'The continue_url of a checkout or cart is an absolute HTTPS URL. Plain HTTP passes on loopback.',
  source: ucp('checkout > Continue URL'),
  advice: "Build continue_url from the shop's public https:// origin.",
  judge: onEachSince(EVERY_RELEASE, callsOf('checkout', 'cart'), ({ answer }) =>
    parts(answer, 'continue_url').map((url) => {
      // On an HTTPS page, a browser takes "https:/pay" for a path of that page's host.
      const absolute = /^\w+:\/\//.test(textAt(url.value));
      const message = `continue_url is ${quoted(url.value)}, which is not ${absolute ? 'HTTPS' : 'an absolute HTTPS URL'}.`;
      return holds(absolute && isSecureUrl(textAt(url.value)), url, message);
    }),
  ),
  faults: [
    faultIn('ucp/lifecycle', 'continue-url-over-http', 'The business hands the buyer over on plain HTTP.', {
      response: [{ set: '$.continue_url', to: 'http://shop.example/checkout' }],
    }),
  ],
};

const whileOpen: Check = {
  id: 'ucp/continue-url-while-open',
  level: 'warning',
  rule: 'A checkout has a continue_url for as long as it is open, and none afterwards.',
  source: ucp('checkout > Continue URL'),
  advice:
    'Send continue_url while the checkout is open, so that the buyer can finish on your site. Leave it out once the checkout is completed or canceled.',
  judge: onEachSince(EVERY_RELEASE, answersTo('checkout'), ({ resource }) => {
    const [url, status, closed] = [inside(resource, 'continue_url'), statusOf(resource), isClosed(resource)];
    const message = `The checkout is ${quoted(status)}, and ${closed ? 'still has a' : 'has no'} continue_url.`;
    return status !== 'requires_escalation' && holds(closed === !url.value, url, message, { cause: String(closed) });
  }),
  faults: [
    faultIn('ucp/lifecycle', 'continue-url-left-out', 'The business gives an open checkout no continue_url.', {
      response: [{ remove: '$.continue_url' }],
    }),
  ],
};

export const CONTINUE_URL_CHECKS: readonly Check[] = [secure, whileOpen];
