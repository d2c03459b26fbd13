import { listAt, stringAt } from '@seamline/protocols/json';
import { scopeList } from '@seamline/protocols/oauth/scopes';
import { type Check, holds, OWN_RULE, quoted } from '../../../core/check/check.ts';
import { locate } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { type FormCall, flows, oauthCalls, publicClientOf, servers } from '../../readings/identity/oauth.ts';
import { type Token, tokens } from '../../readings/identity/tokens.ts';

/** The request that each refresh token came of. */
const issues = view(
  (trace: Trace): Map<string, FormCall> =>
    new Map(
      oauthCalls(trace, 'token')
        .toReversed()
        .flatMap((call) => {
          const token = stringAt(call.answer, 'refresh_token');
          return token ? [[token, call]] : [];
        }),
    ),
);

function isOtherClient(call: FormCall, issue: FormCall | undefined): boolean {
  const [caller, owner] = [publicClientOf(call), issue && publicClientOf(issue)];
  return Boolean(caller && owner && caller !== owner);
}

export const grantBounded: Check = {
  id: 'ucp/oauth-grant-bounded',
  level: 'error',
  rule: 'A refresh token serves its own client, and no scope that the buyer did not grant. A token has no scope that the server does not offer, and no malformed resource.',
  source: OWN_RULE,
  advice: 'Store the client and the scopes with the grant, and hold each request against them (RFC 6749 §6).',
  *judge(trace) {
    const tokenFrom = ({ answer }: FormCall): Token | undefined => tokens(trace).get(stringAt(answer, 'access_token'));
    const offered = servers(trace).flatMap(({ answer }) => listAt(answer, 'scopes_supported'));
    for (const { exchange, asked, redemptions } of flows(trace)) {
      const [call] = redemptions;
      const token = call && tokenFrom(call);
      if (!exchange.deliberate || !token) continue;
      const place = locate(call.exchange, 'response');
      const unknown = scopeList(asked.scope).find((scope) => !offered.includes(scope) && token.scopes?.includes(scope));
      const unoffered = `The token has the scope ${quoted(unknown)}, which scopes_supported does not list.`;
      if (offered.length > 0) yield holds(!unknown, place, unoffered, { cause: 'unknown', level: 'warning' });
      const malformed = token.audience.some((one) => one === asked.resource && !URL.canParse(one));
      const misdirected = `The token is for the resource ${quoted(asked.resource)}, which is no absolute URI (RFC 8707 §2).`;
      yield holds(!malformed, place, misdirected, { cause: 'resource', level: 'warning' });
    }
    for (const call of oauthCalls(trace, 'token')) {
      const issue = issues(trace).get(call.form.refresh_token ?? '');
      if (!issue) continue;
      const place = locate(call.exchange, 'response');
      if (isOtherClient(call, issue))
        yield holds(!call.succeeded, place, "The server gave tokens for another client's refresh token.");
      // An earlier refresh may have narrowed its own token, and not the grant.
      const granted = issue.form.code ? tokenFrom(issue)?.scopes : undefined;
      if (!granted) continue;
      const gained = scopeList(call.form.scope).find(
        (scope) => !granted.includes(scope) && tokenFrom(call)?.scopes?.includes(scope),
      );
      yield holds(!gained, place, `A refresh added the scope ${gained}, which the buyer never granted.`, {
        cause: 'gained',
      });
    }
  },
  faults: [
    {
      id: 'refresh-client-unchecked',
      summary: "The authorization server renews one client's tokens for another.",
      culprit: 'identity',
      scenario: 'conformance/ucp/identity-grant',
      rules: [
        {
          on: { operation: 'token', deliberate: true, answerHas: "$[?@ == 'invalid_grant']" },
          answer: { copyOf: { operation: 'token', status: 200 } },
        },
      ],
    },
  ],
};

export const revokedByOwner: Check = {
  id: 'ucp/oauth-revoked-by-owner',
  level: 'error',
  rule: 'A client cannot revoke the tokens of another.',
  source: OWN_RULE,
  advice: 'Verify that the token was issued to the client that asks for its revocation (RFC 7009 §2.1).',
  *judge(trace) {
    const sound = oauthCalls(trace, 'token').filter(({ exchange }) => !exchange.deliberate);
    const refreshes = new Map(sound.map((call) => [call.form.refresh_token, call]));
    for (const call of oauthCalls(trace, 'revoke')) {
      const { exchange, form, succeeded } = call;
      const later = refreshes.get(form.token);
      if (!isOtherClient(call, issues(trace).get(form.token ?? ''))) continue;
      if (!later || later.exchange.start < exchange.end) continue;
      // A server may answer 200 and do nothing.
      const revoked = succeeded && stringAt(later.answer, 'error') === 'invalid_grant';
      const message = `${form.client_id} revoked another client's refresh token, which was then refused to its owner.`;
      yield holds(!revoked, locate(exchange, 'response'), message);
    }
  },
  faults: [
    {
      id: 'revoker-unchecked',
      summary: "The authorization server lets any client revoke another's tokens.",
      culprit: 'identity',
      scenario: 'conformance/ucp/identity-grant',
      rules: [
        { on: { operation: 'revoke', deliberate: true }, answer: { status: 200 } },
        {
          on: { operation: 'token', deliberate: false, nth: 2 },
          answer: { status: 400, body: { error: 'invalid_grant' } },
        },
      ],
    },
  ],
};
