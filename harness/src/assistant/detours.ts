import { A2A_VERSION } from '@seamline/protocols/a2a/names';
import { getJson } from '@seamline/protocols/http';
import { endpointOf } from '@seamline/protocols/ucp/profile';
import type { Parties, Traffic } from '../testbed/parts.ts';

/**
 * Discovery gets round a redirect and a dead link so that the rest can be tested. This goes those ways again through
 * the tap, where the checks see them.
 */
export async function retraceDetours({ target, tap }: Parties & Traffic): Promise<void> {
  if (!target?.checkout || target.mocks) return;
  const { url, via, document } = target.checkout;
  // Being sent from plain HTTP to the same place over HTTPS comes of how the URL was typed.
  const redirecting = via.filter((one) => one.replace(/^http:/, 'https:') !== url);
  const card = target.deadLink && endpointOf(document, 'a2a');
  const assistant = { from: 'assistant' } as const;
  await Promise.allSettled([
    ...redirecting
      .slice(-1)
      .map((one) => tap.send({ ...assistant, to: 'checkout', protocol: 'ucp', operation: 'profile' }, getJson(one))),
    card &&
      tap.send(
        { ...assistant, to: 'agent', protocol: 'a2a', operation: 'card' },
        getJson(card, { 'a2a-version': A2A_VERSION }),
      ),
  ]);
}
