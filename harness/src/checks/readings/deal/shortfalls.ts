import { scopeList } from '@seamline/protocols/oauth/scopes';
import { bearerChallengeIn } from '@seamline/protocols/oauth/wire';
import { type HttpExchange, httpExchanges, type Trace } from '../../../core/trace/trace.ts';
import { type Token, tokenOf } from '../identity/tokens.ts';

/** A request of the assistant's that was refused with insufficient_scope. */
export interface Shortfall {
  exchange: HttpExchange;
  token: Token;
  /** The scopes in the challenge that the token is not known to have. */
  missing: string[];
}

export function shortfalls(trace: Trace): Shortfall[] {
  return httpExchanges(trace).flatMap((exchange) => {
    const { from, deliberate, response } = exchange;
    if (from !== 'assistant' || deliberate || response?.status !== 403) return [];
    const [challenge, token] = [bearerChallengeIn(response.headers['www-authenticate']), tokenOf(trace, exchange)];
    if (challenge?.error !== 'insufficient_scope' || !token) return [];
    return { exchange, token, missing: scopeList(challenge.scope).filter((scope) => !token.scopes?.includes(scope)) };
  });
}
