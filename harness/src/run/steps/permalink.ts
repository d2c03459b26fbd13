import { stringAt } from '@seamline/protocols/json';
import { CAPABILITY, NEW_CAPABILITY } from '@seamline/protocols/ucp/names';
import { capabilitiesIn } from '@seamline/protocols/ucp/negotiate';
import { encodedToken, itemToken } from '@seamline/protocols/ucp/permalink';
import * as z from 'zod';
import { need } from '../../discovery/need.ts';
import { deliberate, type StepKind, stepKind } from './step.ts';

const TOKENS: Record<'encoded' | 'padded' | 'raw', (id: string, last: boolean) => string> = {
  encoded: encodedToken,
  padded: (id, last) => encodedToken(id) + (last ? '=' : ''),
  raw: (id) => id,
};

export const ucpPermalink: StepKind = stepKind(
  {
    'ucp.permalink': z
      .array(z.strictObject({ id: z.string(), quantity: z.int() }))
      .describe(
        'Loads a permalink for these items, and reads the checkout that it leads to. The result is {status, location, checkout}',
      ),
    query: z.string().optional().describe('The query, as it stands in the URL'),
    ids: z
      .enum(['encoded', 'padded', 'raw'])
      .optional()
      .describe('Writes each id after ~, the last wrongly with padding too, or as it is'),
    deliberate,
  },
  async ({ 'ucp.permalink': items, query, ids, deliberate }, { assistant, testbed }) => {
    const offered = capabilitiesIn(await assistant.discovery.profile());
    const endpoint = stringAt(offered, NEW_CAPABILITY.permalink, 0, 'config', 'endpoint');
    if (!endpoint) throw new Error("The business's profile offers no endpoint for permalinks.");
    const token = ids ? TOKENS[ids] : assistant.heeds('encode-item-ids') ? itemToken : encodeURIComponent;
    const path = items.map(({ id, quantity }, index) => `${token(id, index === items.length - 1)}:${quantity}`).join();
    const url = endpoint + (path && `/${path}`) + (query ? `?${query}` : '');
    const request = { method: 'GET', url, headers: { accept: 'text/html' } };
    const { status, headers } = await testbed.send({ from: 'assistant', to: 'checkout', deliberate }, request);
    const { location } = headers;
    // The redirect is never followed. A business need not let a platform read the checkout behind it.
    const id =
      CAPABILITY.checkout in offered &&
      /\/(?:checkouts?|(?:checkout-)?sessions?)\/([\w-]+)(?:\?|$)/.exec(location ?? '')?.[1];
    const channel = assistant.channels[await assistant.transport()];
    const read = id && (await assistant.shop(channel, { operation: 'get_checkout', id, deliberate: true }));
    return { value: { status, location, checkout: read ? read.body : undefined } };
  },
  () => ['profile', need('capability', NEW_CAPABILITY.permalink)],
);
