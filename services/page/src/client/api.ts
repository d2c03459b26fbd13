import { ShopError, TRY_LATER } from '../errors.ts';
import type { Action } from '../inputs.ts';
import type { Outputs } from '../storefront.ts';
import { state, update } from './state.ts';

/** The shop may or may not have acted. */
export class NoAnswer extends ShopError {}

export async function api<Name extends Action>(name: Name, input: object): Promise<Outputs[Name]> {
  const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(input) };
  const response = await fetch(`/api/${name}`, request).catch(() => undefined);
  const body = await response?.json().catch(() => undefined);
  if (!response || !body) throw new NoAnswer('The shop did not answer. Check your connection, and try again.');
  if (!response.ok) throw new (response.status < 500 ? ShopError : NoAnswer)(body.error, body.for_people ?? TRY_LATER);
  if (body.signed_in?.id !== state.account?.id) update({ account: body.signed_in });
  return body;
}

export function forPeople(error: unknown): string {
  return error instanceof ShopError ? error.forPeople : TRY_LATER;
}
