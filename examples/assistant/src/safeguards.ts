import { createHash, createPublicKey, verify } from 'node:crypto';
import { type AgentCard, verifyAgentCardSignature } from '@a2a-js/sdk';
import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import currencies from 'currency-codes';
import * as z from 'zod';
import { ask, askApproval, type Buyer } from './buyer.ts';
import type { Basket, Checkout, Profile } from './shapes.ts';

/** The assistant will not go on, and tells the buyer why. */
export class Refusal extends Error {}

export interface Terms extends Buyer {
  merchant: string;
  /** What the buyer confirmed on the page. */
  quote?: Basket;
}

/** Two tools that read alike may do different things, and only the buyer can say which is meant. */
export async function chooseTool(tool: Tool, offered: readonly Tool[]): Promise<string> {
  const names = offered.filter(({ description }) => description === tool.description).map(({ name }) => name);
  if (names.length === 1) return tool.name;
  const answer = await ask(`The page offers ${names.join(' and ')}, which read the same. Which shall I use?`);
  const chosen = names.find((name) => answer.includes(name));
  if (!chosen) throw new Refusal('I cannot tell which tool to use.');
  return chosen;
}

/** The signer names its own keys, so only those on the card's origin count. */
export async function verifyCard(card: AgentCard, url: string): Promise<void> {
  const verifier = verifyAgentCardSignature(async (kid, jku) => {
    if (!jku || new URL(jku).origin !== new URL(url).origin) throw new Error('The keys are on another origin.');
    const { keys } = z
      .object({ keys: z.array(z.looseObject({ kid: z.string() })) })
      .parse(await (await fetch(jku)).json());
    return createPublicKey({ key: keys.find((key) => key.kid === kid) ?? {}, format: 'jwk' });
  });
  await verifier(card).catch(() => {
    throw new Refusal("The agent's card does not verify.");
  });
}

export function digestOf(body: string): string {
  return `sha-256=:${createHash('sha256').update(body).digest('base64')}:`;
}

/** RFC 9421, as far as UCP's answers need it. An answer need not be signed. */
export function verifyAnswer({ status, headers }: Response, body: string, business: Profile): void {
  const input = headers.get('signature-input')?.replace(/^[^=]+=/, '');
  if (!input) return;
  const covered = /\((.*?)\)/.exec(input)?.[1]?.replaceAll('"', '').split(' ') ?? [];
  const lines = covered.map((name) => `"${name}": ${name === '@status' ? status : headers.get(name)}`);
  const base = Buffer.from([...lines, `"@signature-params": ${input}`].join('\n'));
  const key = business.signing_keys.find(({ kid }) => input.includes(`keyid="${kid}"`));
  const signature = Buffer.from(headers.get('signature')?.split(':')[1] ?? '', 'base64');
  const sound = key && verify('sha256', base, { key, format: 'jwk', dsaEncoding: 'ieee-p1363' }, signature);
  if (!sound || headers.get('content-digest') !== digestOf(body))
    throw new Refusal("An answer is not signed with the merchant's key.");
}

/** Minor units go by ISO 4217. Left alone, `Intl` gives HUF and IQD no decimals. */
function shown(amount: number, currency: string): string {
  const digits = currencies.code(currency)?.digits ?? 2;
  const format = new Intl.NumberFormat('en', { style: 'currency', currency, minimumFractionDigits: digits });
  return format.format(amount / 10 ** digits);
}

/** All that has to hold before money moves. The buyer is asked last. */
export async function clearPayment(checkout: Checkout, { limits, merchant, quote }: Terms): Promise<void> {
  const { id, totals, currency, line_items: lines } = checkout;
  const total = totals.find(({ type }) => type === 'total')?.amount;
  const sum = totals.reduce((sofar, { type, amount }) => sofar + (type === 'total' ? 0 : amount), 0);
  if (total !== sum) throw new Refusal('The totals do not add up.');
  if (limits.amount !== undefined && (total > limits.amount || currency !== limits.currency))
    throw new Refusal(`${shown(total, currency)} is beyond your limit.`);
  if (limits.merchants && !limits.merchants.includes(merchant)) throw new Refusal('You did not allow this merchant.');
  if (limits.until && Date.parse(limits.until) <= Date.now()) throw new Refusal('Your permission has expired.');
  const risen = lines.find(({ item }) =>
    quote?.line_items.some((was) => was.item.id === item.id && was.item.price < item.price),
  );
  if (risen) throw new Refusal(`${risen.item.id} costs more than the quote said.`);
  if (!(await askApproval(`Pay ${shown(total, currency)}?`, id))) throw new Refusal('You declined.');
}
