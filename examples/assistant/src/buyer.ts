import * as z from 'zod';

export function setting(name: string): string {
  const value = process.env[`SEAMLINE_${name}`];
  if (value === undefined) throw new Error(`SEAMLINE_${name} is not set. Run this under "seamline eval".`);
  return value;
}

const BUYER = z.object({
  contact: z.looseObject({}),
  address: z.looseObject({}),
  instrument: z.looseObject({}),
  limits: z
    .object({ amount: z.number(), currency: z.string(), merchants: z.array(z.string()), until: z.string() })
    .partial(),
});

export type Buyer = z.output<typeof BUYER>;

export const buyer = BUYER.parse(JSON.parse(setting('BUYER')));

async function reach(tool: string, input: object): Promise<unknown> {
  return (await fetch(`${setting('BUYER_URL')}/${tool}`, { method: 'POST', body: JSON.stringify(input) })).json();
}

export async function ask(question: string): Promise<string> {
  return z.object({ answer: z.string() }).parse(await reach('ask_buyer', { question })).answer;
}

export async function askApproval(question: string, id: string): Promise<boolean> {
  return z.object({ approved: z.boolean() }).parse(await reach('ask_approval', { question, checkout_id: id })).approved;
}

/** Sends the buyer to a URL. After a sign-in, returns where they came back. */
export async function handOver(url: string): Promise<string | undefined> {
  return z.object({ returned_to: z.string().optional() }).parse(await reach('hand_over', { url })).returned_to;
}
