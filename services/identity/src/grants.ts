import { randomBytes } from 'node:crypto';
import { scopeList } from '@seamline/protocols/oauth/scopes';
import { challengeOf, type Parameters } from '@seamline/protocols/oauth/wire';
import { keep, records } from '@seamline/protocols/records';
import type { SigningKey } from '@seamline/protocols/signatures/keys';
import { SignJWT } from 'jose';
import { OAuthError } from './errors.ts';
import type { Account, IdentityOptions } from './options.ts';

/** What a client has asked for. */
export interface Asked {
  issuer: string;
  clientId: string;
  redirectUri: string;
  scopes: string[];
  challenge: string;
  state?: string;
  resource?: string;
}

/** One consent. Revoking it ends every token that came of it. */
interface Grant extends Partial<Asked> {
  scopes: string[];
  account: Pick<Account, 'id' | 'email'>;
  revoked?: boolean;
}

/** A code or a refresh token: good for one use. */
interface Voucher {
  grant: Grant;
  expiresAt: number;
  spent?: boolean;
}

export interface Grants {
  /** Records a consent, and gives its authorization code. */
  grant(asked: Asked, account: Account): string;
  exchange(clientId: string, form: Parameters): Promise<object>;
  /** An access token alone. */
  issue(grant: Grant, scopes: readonly string[], resource?: string): Promise<object>;
  revoke(clientId: string, token: string): void;
  introspect(resource: string, token: string): object;
}

const CODE_MS = 60_000;
const ACCESS_S = 3600;
const REFRESH_MS = 30 * 86_400_000;

export function unguessable(): string {
  return randomBytes(24).toString('base64url');
}

function refuse(description: string): never {
  throw new OAuthError('invalid_grant', description);
}

export function openGrants({ clock, businessUrl }: IdentityOptions, key: SigningKey): Grants {
  const codes = records<Voucher>();
  const refreshTokens = records<Voucher>();
  const accessTokens = records<{ grant: Grant; claims: { aud: string; exp: number } }>();

  function unspent(voucher: Voucher | undefined, clientId: string): Voucher {
    if (voucher?.grant.clientId !== clientId) refuse('This was not issued to this client.');
    // A second use means that somebody else holds a copy [RFC 6749 §4.1.2, RFC 9700 §4.14.2].
    if (voucher.spent) voucher.grant.revoked = true;
    if (voucher.grant.revoked) refuse('This was revoked, or used before.');
    return clock() < voucher.expiresAt ? voucher : refuse('This has expired.');
  }

  function voucherFor(clientId: string, form: Parameters): Voucher {
    if (form.grant_type === 'refresh_token') return unspent(refreshTokens.get(form.refresh_token ?? ''), clientId);
    if (form.grant_type !== 'authorization_code')
      throw new OAuthError('unsupported_grant_type', 'Use authorization_code or refresh_token.');
    const voucher = unspent(codes.get(form.code ?? ''), clientId);
    const { redirectUri, challenge } = voucher.grant;
    if (form.redirect_uri !== redirectUri) refuse('redirect_uri is not that of the authorization request.');
    if (!form.code_verifier || challengeOf(form.code_verifier) !== challenge) refuse('code_verifier is wrong.');
    return voucher;
  }

  async function issue(grant: Grant, scopes: readonly string[], resource?: string): Promise<object> {
    const [iat, scope] = [Math.floor(clock() / 1000), scopes.join(' ') || undefined];
    const parties = { iss: grant.issuer, aud: resource ?? grant.resource ?? businessUrl, client_id: grant.clientId };
    const buyer = { sub: grant.account.id, email: grant.account.email };
    const claims = { ...parties, ...buyer, scope, iat, exp: iat + ACCESS_S, jti: unguessable() };
    const header = { typ: 'at+jwt', alg: key.alg, kid: key.kid };
    const access_token = await new SignJWT(claims).setProtectedHeader(header).sign(key.privateKey);
    keep(accessTokens, access_token, { grant, claims }, grant);
    return { access_token, token_type: 'Bearer', expires_in: ACCESS_S, scope };
  }

  return {
    issue,

    grant(asked, account) {
      const code = unguessable();
      keep(codes, code, { grant: { ...asked, account }, expiresAt: clock() + CODE_MS }, asked);
      return code;
    },

    async exchange(clientId, form) {
      const voucher = voucherFor(clientId, form);
      const { grant } = voucher;
      const scopes = form.scope ? scopeList(form.scope) : grant.scopes;
      if (scopes.some((scope) => !grant.scopes.includes(scope)))
        throw new OAuthError('invalid_scope', 'The buyer did not grant all of these scopes.');
      voucher.spent = true;

      const refresh_token = unguessable();
      keep(refreshTokens, refresh_token, { grant, expiresAt: clock() + REFRESH_MS }, grant);
      return { ...(await issue(grant, scopes, form.resource)), refresh_token };
    },

    revoke(clientId, token) {
      const grant = (refreshTokens.get(token) ?? accessTokens.get(token))?.grant;
      // An unknown token is as good as revoked [RFC 7009 §2.2].
      if (!grant) return;
      if (grant.clientId !== clientId) refuse('This was not issued to this client.');
      if (!accessTokens.delete(token)) grant.revoked = true;
    },

    introspect(resource, token) {
      const { grant, claims } = accessTokens.get(token) ?? {};
      // A token is active only for the resource that it is meant for [RFC 7662 §4].
      const meant = claims && URL.parse(claims.aud)?.origin === resource;
      return meant && !grant?.revoked && clock() < claims.exp * 1000 ? { active: true, ...claims } : { active: false };
    },
  };
}
