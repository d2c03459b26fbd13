import { randomUUID } from 'node:crypto';
import { writeCall } from '@seamline/protocols/a2a/calls';
import { spokenInterfaces } from '@seamline/protocols/a2a/interfaces';
import { CARD_PATH } from '@seamline/protocols/a2a/names';
import { getJson, type HttpRequest, type Transport } from '@seamline/protocols/http';
import { at, parseJson, stringAt } from '@seamline/protocols/json';
import { discoverServer, oauthClient } from '@seamline/protocols/oauth/client';
import { CALLBACK_PATH } from '@seamline/protocols/oauth/names';
import { checkoutPathIn, requestParts, UCP_EXTENSION_URI } from '@seamline/protocols/ucp/a2a-binding';
import { ucpAgentHeader } from '@seamline/protocols/ucp/agent-header';
import { PROFILE_PATH } from '@seamline/protocols/ucp/names';
import type { UcpRequest } from '@seamline/protocols/ucp/operations';
import { restRequest } from '@seamline/protocols/ucp/rest';
import { signInByForms } from '../src/assistant/identity/forms.ts';
import { SAMPLE_ACCOUNTS, SAMPLE_SHOP } from '../src/testbed/sample.ts';

/** As `seamline up --json` prints them. */
export type Addresses = Record<'studio' | 'page' | 'agent' | 'checkout' | 'platformProfile', string>;

const { item, buyer, address, payment } = SAMPLE_SHOP;

/** The quantities differ, so that mixing up two simultaneous purchases would show as a finding. */
async function purchase(call: (asked: UcpRequest) => Promise<unknown>, quantity: number): Promise<void> {
  const methods = [{ type: 'shipping', destinations: [address], groups: [{ selected_option_id: 'standard' }] }];
  const body = { line_items: [{ item: { id: item }, quantity }], buyer, fulfillment: { methods } };
  const id = stringAt(await call({ operation: 'create_checkout', body }), 'id');
  const paid = await call({
    operation: 'complete_checkout',
    id,
    body: { payment: { instruments: [payment.approved] } },
  });
  if (at(paid, 'status') !== 'completed') throw new Error(`A purchase did not complete: ${JSON.stringify(paid)}`);
}

/** What outside clients do to a studio, each time as somebody new: buy over REST and over A2A, fill a cart, sign in. */
export async function studioFlows(
  { page, agent, checkout, platformProfile: profileUrl }: Addresses,
  send: Transport,
): Promise<((quantity: number) => Promise<unknown>)[]> {
  const json = async (request: HttpRequest): Promise<unknown> => parseJson((await send(request)).body);
  await send(getJson(checkout + PROFILE_PATH));
  const [target] = spokenInterfaces(await json(getJson(agent + CARD_PATH)));
  const registration = { clientId: profileUrl, redirectUri: new URL(CALLBACK_PATH, profileUrl).href };
  const oauth = oauthClient(await discoverServer(checkout, send), registration, send);
  const [account] = SAMPLE_ACCOUNTS;
  if (!target || !account) throw new Error('The studio has no agent, or no account.');

  const overRest = (asked: UcpRequest): Promise<unknown> =>
    json(restRequest(asked, { endpoint: `${checkout}/ucp`, profileUrl }));

  const overA2a = async (asked: UcpRequest): Promise<unknown> => {
    const message = { messageId: randomUUID(), role: 'ROLE_USER', parts: requestParts(asked) };
    const request = writeCall(target, 'SendMessage', { message }, 1);
    const named = { 'ucp-agent': ucpAgentHeader(profileUrl), 'a2a-extensions': UCP_EXTENSION_URI };
    const result = at(await json({ ...request, headers: { ...request.headers, ...named } }), 'result');
    return at(result, ...(checkoutPathIn(result) ?? []));
  };

  return [
    (quantity) => purchase(overRest, quantity),
    (quantity) => purchase(overA2a, quantity),
    async (quantity) => {
      const headers = { 'content-type': 'application/json' };
      const added = await send({
        method: 'POST',
        url: `${page}/api/add`,
        headers,
        body: JSON.stringify({ item, quantity }),
      });
      if (added.status !== 200) throw new Error(`The page refused an item: ${added.body}`);
    },
    async () => {
      const attempt = oauth.begin([]);
      const signIn = { username: account.id, password: account.password, approves: true };
      return oauth.redeem(attempt, oauth.accept(attempt, await signInByForms(send)(attempt.url, signIn)));
    },
  ];
}
