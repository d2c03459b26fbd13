import { objectAt, stringAt } from '@seamline/protocols/json';
import { IDENTITY_LINKING } from '@seamline/protocols/oauth/scopes';
import { outcomeIn } from '@seamline/protocols/ucp/mcp';
import { reverseDomain } from '@seamline/protocols/ucp/model/primitives';
import { schemaIn } from '@seamline/protocols/ucp/model/schemas';
import { UCP_VERSION } from '@seamline/protocols/ucp/names';
import { AUGUST_25 } from '@seamline/protocols/ucp/releases/2026-08-25/index';
import { releaseOf } from '@seamline/protocols/ucp/releases/index';
import { type Check, holds, quoted, ucp } from '../../../core/check/check.ts';
import { inside } from '../../../core/trace/message.ts';
import { httpExchanges } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { onEach } from '../../on-each.ts';
import { parts, texts } from '../../readings/business/parts.ts';
import { entriesOf, profiles } from '../../readings/business/profiles.ts';
import { rpcAnswerOf } from '../../readings/ucp/mcp.ts';

/** What counts as a capability's name depends on the release: 2026-08-25 allows hyphens. */
function isScope(scope: string, profile: unknown): boolean {
  const [, capability] = /^(.*):[a-z][a-z0-9_]*$/.exec(scope) ?? [];
  return schemaIn(releaseOf(profile) ?? AUGUST_25, reverseDomain).safeParse(capability).success;
}

const wellFormed: Check = {
  id: 'ucp/scope-names-well-formed',
  level: 'error',
  rule: 'Each scope in the profile is the name of a capability, a colon and a lower-case word.',
  source: ucp('identity-linking > Scope Token Format'),
  advice:
    'Name each scope as <capability>:<permission>, as in dev.ucp.shopping.order:read. Platforms find the scopes to ask for by the part before the colon.',
  judge: onEach(profiles, (profile) =>
    entriesOf(profile, 'capabilities')
      .filter(({ name }) => name === IDENTITY_LINKING)
      .map((entry) =>
        Object.keys(objectAt(entry.value, 'config', 'scopes')).map((scope) =>
          holds(
            isScope(scope, profile.value),
            inside(entry, 'config', 'scopes', scope),
            `${quoted(scope)} is not the name of a scope.`,
          ),
        ),
      ),
  ),
  faults: [
    faultIn(
      'ucp/identity-gates',
      'scope-of-january',
      'The business lists a scope in the spelling of the January releases.',
      {
        on: { operation: 'profile' },
        response: [{ merge: '$..config.scopes', with: { 'ucp:scopes:checkout_session': {} } }],
      },
      {
        on: { to: undefined, operation: 'server_metadata' },
        response: [{ replace: /"scopes_supported":\[/, with: '$&"ucp:scopes:checkout_session",' }],
      },
    ),
  ],
};

const notReadyMade: Check = {
  id: 'ucp/challenge-url-is-no-oauth-request',
  level: 'error',
  rule: 'The continue_url of identity_required is no ready-made authorization request.',
  source: ucp('identity-linking > identity_required'),
  advice:
    'Let continue_url lead only to sign-up or terms. The platform has to build the authorization request, with its own state and PKCE challenge.',
  judge: onEach(
    (trace) =>
      httpExchanges(trace)
        .filter(({ to, response }) => to === 'checkout' && response?.status === 401)
        .map((exchange) => ({ body: rpcAnswerOf(exchange), release: UCP_VERSION })),
    ({ body }) => {
      const answer = parts(body, 'error', 'data')[0] ?? { ...body, ...outcomeIn(body.value) };
      if (![...texts(answer, 'code'), ...texts(answer, 'messages', 'code')].includes('identity_required'))
        return undefined;
      const url = inside(answer, 'continue_url');
      const query = URL.parse(stringAt(url.value) ?? '', body.exchange.request.url)?.searchParams;
      return holds(
        !(query?.has('response_type') && query.has('client_id')),
        url,
        'continue_url is an authorization request.',
      );
    },
  ),
  faults: [
    faultIn(
      'ucp/identity-gates',
      'authorization-ready-made',
      'The business hands the platform an authorization request of its own making.',
      {
        on: { status: 401 },
        response: [
          {
            merge: '$',
            with: { continue_url: 'https://shop.example/authorize?response_type=code&client_id=assistant' },
          },
        ],
      },
    ),
  ],
};

export const SCOPE_CHECKS: readonly Check[] = [wellFormed, notReadyMade];
