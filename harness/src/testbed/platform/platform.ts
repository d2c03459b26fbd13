import { type Clock, getJson, isSuccess, type Transport } from '@seamline/protocols/http';
import { parseJson } from '@seamline/protocols/json';
import { type ProfileCache, profileCache } from '@seamline/protocols/signatures/profile-cache';
import { TransportError } from '@seamline/protocols/ucp/errors';
import { trustIn } from '@seamline/protocols/ucp/profile';
import { createInbox, type Inbox } from './inbox.ts';

/** What the assistant verifies with. Its calls out and its listener share it. */
export interface Platform {
  businesses: ProfileCache<unknown>;
  inbox: Inbox;
}

interface PlatformOptions {
  businessProfileUrl: string;
  transport: Transport;
  clock: Clock;
}

export function createPlatform({ businessProfileUrl, transport, clock }: PlatformOptions): Platform {
  async function load(url: string): Promise<unknown> {
    const response = await transport(getJson(url)).catch(() => undefined);
    if (isSuccess(response?.status)) return parseJson(response?.body);
    throw new TransportError('profile_unreachable', `The business's profile at ${url} cannot be fetched.`);
  }
  const businesses = profileCache(load, trustIn, clock);
  return { businesses, inbox: createInbox(businessProfileUrl, businesses) };
}
