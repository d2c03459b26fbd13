import type { HttpHeaders } from '@seamline/protocols/http';
import type { Tokens } from '@seamline/protocols/oauth/client';
import type { Buyers } from '../../core/config/buyer.ts';
import { UsageError } from '../../core/errors.ts';
import { unknownWord } from '../../core/spelling.ts';
import type { Credentials, Parties, Timing } from '../../testbed/parts.ts';
import type { Channel } from '../channels/channel.ts';
import { GUEST, type SignIn } from './buyers.ts';
import type { Linker, LinkOptions } from './link.ts';

type Held = Pick<Tokens, 'access_token' | 'refresh_token' | 'expires_in' | 'scope'>;

/** The buyers' accounts that the assistant has linked, and whom it acts as. */
export interface Accounts {
  linker: Linker;
  /** The `as` of the running step. Without it the assistant acts as the buyer last linked by a step. */
  acting?: string;
  /** The credential of that buyer, linked or refreshed first if need be. Empty for a guest. */
  headers(): Promise<HttpHeaders>;
  signInOf(buyer: string, approves: boolean): SignIn;
  /** A deliberate link gives its tokens, and the assistant does not keep them. */
  link(buyer: string, options: LinkOptions & { approves: boolean }): Promise<Held>;
  refresh(buyer: string, options?: LinkOptions): Promise<Held>;
  /** After a deliberate one the assistant still holds the tokens. */
  unlink(buyer: string, options?: LinkOptions): Promise<void>;
}

/** A token this close to its end is renewed rather than sent. */
const MARGIN_MS = 30_000;

export function createAccounts({ shop, clock, holders }: Parties & Timing & Credentials, linker: Linker): Accounts {
  const held = new Map<string, { tokens: Held; expiresAt: number }>();
  const renewals = new Map<string, Promise<Held>>();
  let linked = GUEST;

  function buyerNamed(name: string): Buyers[string] {
    const { buyers = {} } = shop;
    const buyer = Object.hasOwn(buyers, name) ? buyers[name] : undefined;
    if (buyer) return buyer;
    throw new UsageError(`${unknownWord('buyer', name, Object.keys(buyers))} The config lists them under buyers.`);
  }

  function keep(buyer: string, tokens: Held, deliberate?: boolean): Held {
    holders.set(tokens.access_token, buyer);
    const expiresAt = clock() + (tokens.expires_in ?? Number.POSITIVE_INFINITY) * 1000 - MARGIN_MS;
    if (!deliberate) held.set(buyer, { tokens, expiresAt });
    return tokens;
  }

  async function obtain(name: string, options: LinkOptions, approves = true): Promise<Held> {
    const buyer = buyerNamed(name);
    const tokens =
      'token' in buyer ? { access_token: buyer.token } : await linker.link({ ...buyer, approves }, options);
    return keep(name, tokens, options.deliberate);
  }

  async function current(buyer: string): Promise<Held> {
    const { tokens, expiresAt = 0 } = held.get(buyer) ?? {};
    if (tokens && clock() < expiresAt) return tokens;
    // Simultaneous requests share one renewal, since a refresh token is good once.
    const renewal = renewals.get(buyer) ?? (tokens?.refresh_token ? accounts.refresh(buyer) : obtain(buyer, {}));
    renewals.set(buyer, renewal);
    return renewal.finally(() => renewals.delete(buyer));
  }

  const accounts: Accounts = {
    linker,
    async headers(): Promise<HttpHeaders> {
      const buyer = accounts.acting ?? linked;
      return buyer === GUEST ? {} : { authorization: `Bearer ${(await current(buyer)).access_token}` };
    },
    signInOf(name, approves) {
      const buyer = buyerNamed(name);
      if ('token' in buyer) throw new Error(`The config gives ${name} a token, and no password to sign in with.`);
      return { ...buyer, approves };
    },
    async link(buyer, options) {
      const tokens = await obtain(buyer, options, options.approves);
      if (!options.deliberate) linked = buyer;
      return tokens;
    },
    async refresh(buyer, options = {}) {
      const refresh_token = options.token?.refresh_token ?? held.get(buyer)?.tokens.refresh_token;
      if (!refresh_token) throw new Error(`The assistant holds no refresh token of ${buyer}.`);
      const renewed = await (await linker.client(options)).refresh(refresh_token);
      return keep(buyer, { refresh_token, ...renewed }, options.deliberate);
    },
    async unlink(buyer, options = {}) {
      const tokens = held.get(buyer)?.tokens;
      if (!tokens) throw new Error(`${buyer} is not linked.`);
      if ('token' in buyerNamed(buyer))
        throw new Error(`The token of ${buyer} was supplied, and is not ours to revoke.`);
      await (await linker.client(options)).revoke(tokens.refresh_token ?? tokens.access_token);
      if (options.deliberate) return;
      held.delete(buyer);
      if (linked === buyer) linked = GUEST;
    },
  };
  return accounts;
}

/** A channel whose requests carry the acting buyer's token, unless they set the header themselves. */
export function asBuyer(accounts: Accounts, channel: Channel): Channel {
  return async (request, options = {}) =>
    channel(request, { ...options, headers: { ...(await accounts.headers()), ...options.headers } });
}
