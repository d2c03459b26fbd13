import { at, type JsonPath, listAt, stringAt, walkTexts } from '@seamline/protocols/json';
import { NEW_CAPABILITY } from '@seamline/protocols/ucp/names';
import { type Check, fail, PASS, ucp } from '../../../core/check/check.ts';
import { bodyOf, locate } from '../../../core/trace/message.ts';
import { resourceIdOf, ucpCalls } from '../../readings/ucp/calls.ts';

/** The members of a credential that pay. A handler names its own. */
const SECRET_MEMBER = /^(number|pan|cv[cv]2?|data|payload|signature)$|(token|cryptogram|secret)$|^encrypted/i;

/** The secrets in a request, each with the name of its member. */
function secretsIn(request: unknown): Map<string, unknown> {
  const secrets = new Map<string, unknown>();
  for (const instrument of [...listAt(request, 'payment', 'instruments'), at(request, 'payment_data')]) {
    walkTexts(at(instrument, 'credential'), (value, path) => {
      // The identity is the business's own.
      const secret = path[0] !== 'identity' && SECRET_MEMBER.test(String(path.at(-1)));
      if (secret && value) secrets.set(value, path.at(-1));
    });
  }
  return secrets;
}

/** Those that cannot be part of another text by chance, nor of an id that the platform gave the instrument. */
function telltales(secrets: Iterable<string>, request: unknown): string[] {
  const ids = listAt(request, 'payment', 'instruments').map((one) => stringAt(one, 'id') ?? '');
  return [...secrets].filter((one) => one.length >= 13 && /\d/.test(one) && !ids.some((id) => id.includes(one)));
}

export const credentialsWithheld: Check = {
  id: 'ucp/credentials-withheld',
  level: 'error',
  rule: 'A payment credential never comes back in an answer, by itself or inside a text. Under split payments an instrument may keep it, as the examples of that extension do.',
  source: ucp('overview > Credential Flow & PCI Scope'),
  advice: "Remove `credential` from each instrument before storing it, and from an A2A task's history.",
  *judge(trace) {
    const secrets = new Map<string, unknown>();
    const byResource = new Map<string | undefined, string[]>();
    for (const call of ucpCalls(trace)) {
      const { exchange, request, resource } = call;
      const [brought, id] = [secretsIn(request?.value), resourceIdOf(call)];
      for (const [secret, member] of brought) secrets.set(secret, member);
      if (brought.size > 0)
        byResource.set(id, [...new Set([...(byResource.get(id) ?? []), ...telltales(brought.keys(), request?.value)])]);
      if (secrets.size === 0 || !exchange.response) continue;
      const splits = at(resource?.value, 'ucp', 'capabilities', NEW_CAPABILITY.split) !== undefined;
      let leak: JsonPath | undefined;
      const known = byResource.get(id) ?? [];
      walkTexts(bodyOf(exchange, 'response') ?? exchange.response.body, (value, path) => {
        // Over MCP the whole answer is there once more, as text.
        if (splits && (path.includes('credential') || path[1] === 'content')) return;
        // A sandbox token may be an ordinary word, such as "success", so the member's name has to agree.
        const whole = secrets.has(value) && (value.length >= 16 || secrets.get(value) === path.at(-1));
        if (whole || known.some((one) => value.includes(one))) leak ??= [...path];
      });
      const message = "The answer repeats the buyer's payment credential.";
      yield leak ? fail(locate(exchange, 'response', leak), message, { cause: 'echo' }) : PASS;
    }
  },
  faults: [
    {
      id: 'credential-echoed',
      summary: 'The checkout sends the payment token back.',
      culprit: 'checkout',
      rules: [
        {
          on: { to: 'checkout', operation: 'complete_checkout' },
          response: [{ copyInto: '$.payment.instruments[0]', as: 'credential', fromRequest: '$..credential' }],
        },
      ],
    },
  ],
};
