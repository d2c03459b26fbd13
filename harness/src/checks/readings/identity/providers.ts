import { listAt, stringAt } from '@seamline/protocols/json';
import { OPENID_METADATA_PATH, SERVER_METADATA_PATH } from '@seamline/protocols/oauth/names';
import { providersIn } from '@seamline/protocols/oauth/scopes';
import { bodyOf, inside, type Located } from '../../../core/trace/message.ts';
import { httpExchanges, type Trace, view } from '../../../core/trace/trace.ts';
import { businessProfiles } from '../http/documents.ts';

/** The identity providers that the business lists, by their issuers. */
export const providers = view(
  (trace: Trace): Map<unknown, Located> =>
    new Map(
      businessProfiles(trace).flatMap((profile) =>
        providersIn(profile.value).map(({ issuer, path }) => [issuer, inside(profile, ...path)]),
      ),
    ),
);

/** The business's own issuers: those that its resource metadata names, or else its domain. */
export const ownIssuers = view((trace: Trace): string[] => {
  const named = httpExchanges(trace)
    .filter(({ operation }) => operation === 'resource_metadata')
    .flatMap((exchange) =>
      listAt(bodyOf(exchange, 'response'), 'authorization_servers').flatMap((one) => stringAt(one) ?? []),
    );
  const domains = businessProfiles(trace).map(({ exchange }) => new URL(exchange.request.url).origin);
  return [...new Set(named.length > 0 ? named : domains)];
});

const slashless = (url: unknown): string => String(url).replace(/\/$/, '');

export function isOwnIssuer(trace: Trace, issuer: unknown): boolean {
  return ownIssuers(trace).some((own) => slashless(own) === slashless(issuer));
}

/** Whether an issuer is another's than the business's. What UCP asks of a business's server is not asked of it. */
export function isProvider(trace: Trace, issuer: unknown): boolean {
  return providers(trace).has(issuer) && !isOwnIssuer(trace, issuer);
}

/** The issuer whose metadata lies at a URL. One that is named with a final slash loses it on the way [RFC 8414 §3.1]. */
export function issuerAt(trace: Trace, url: string): string {
  const base = url.replace(SERVER_METADATA_PATH, '').replace(OPENID_METADATA_PATH, '');
  return ownIssuers(trace).includes(`${base}/`) || providers(trace).has(`${base}/`) ? `${base}/` : base;
}
