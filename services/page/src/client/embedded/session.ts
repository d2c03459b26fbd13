import { at, stringAt } from '@seamline/protocols/json';
import { DELEGATION, DELEGATIONS, delegationsOf, errorParams, termsIn } from '@seamline/protocols/ucp/embedded';
import type { EmbeddedAction } from '../../embedded/actions.ts';
import { showFrame } from './frame.tsx';
import { type Host, meetHost, succeeded } from './host.ts';

interface Answer<Framed> {
  /** The checkout or cart, if the shop could tell. */
  now?: Framed;
  error?: string;
  /** The buyer's token is missing, or has expired. */
  locked?: boolean;
}

/** The frame between its shop and its host. */
export interface Session<Framed> {
  host: Host;
  /** What it leaves to the host. */
  delegate: readonly string[];
  first: Framed;
  /** Gives nothing if the session has ended over it. */
  send(action: EmbeddedAction): Promise<Answer<Framed> | undefined>;
}

export const TERMS = termsIn(location.href);

async function post<Framed>(action: EmbeddedAction, token?: string): Promise<Answer<Framed>> {
  const headers = { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) };
  return fetch(location.href, { method: 'POST', headers, body: JSON.stringify(action) })
    .then((response) => response.json())
    .then(({ error, locked, ...now }) => ({ error, locked, now: TERMS.resource in now ? now : undefined }))
    .catch(() => ({ error: 'The shop did not answer. Check your connection, and try again.' }));
}

/** The host's cards are of no use to a frame that has to pay by itself. */
function accepted(allowed: readonly unknown[]): string[] {
  const agreed = TERMS.delegate.filter((name) => allowed.includes(name));
  return agreed.filter((name) => name !== DELEGATION.instruments || agreed.includes(DELEGATION.credential));
}

/** Nothing, if there is no host or nothing to show it. The document then says why. */
export async function openSession<Framed>(): Promise<Session<Framed> | undefined> {
  const { resource, prefix, version } = TERMS;
  const asGuest = await post<Framed>({ action: 'read' });
  const delegate = accepted(delegationsOf(at(asGuest.now, resource)) ?? (resource === 'checkout' ? DELEGATIONS : []));
  const host = await meetHost(prefix, delegate);
  let token: string | undefined;

  function giveUp(content = `This ${resource} opens only inside your assistant.`): undefined {
    showFrame(`This ${resource} cannot be shown`, {}, content);
    const messages = [{ type: 'error', code: 'invalid_state_error', content, severity: 'unrecoverable' }];
    const continue_url = location.origin + location.pathname;
    host?.notify('error', errorParams(TERMS, { ucp: { version, status: 'error' }, messages, continue_url }));
  }

  /** Asks the host for the buyer's token, and tries once more [embedded-protocol > Authentication]. */
  async function unlocked(action: EmbeddedAction, answer: Answer<Framed>): Promise<Answer<Framed> | undefined> {
    if (!answer.locked) return answer;
    const result = await host?.request('auth', { type: 'oauth' });
    if (at(result, 'messages', 0, 'severity') === 'recoverable') return answer;
    token = succeeded(result) ? stringAt(result, 'credential') : undefined;
    const again = token ? await post<Framed>(action, token) : answer;
    return again.locked ? giveUp(again.error) : again;
  }

  async function send(action: EmbeddedAction): Promise<Answer<Framed> | undefined> {
    const answer = await unlocked(action, await post(action, token));
    if (!answer || answer.now || action.action === 'read') return answer;
    // The shop may have acted although its answer was lost.
    return { ...answer, now: (await post<Framed>({ action: 'read' }, token)).now };
  }

  if (!host) return giveUp(asGuest.error);
  const first = await unlocked({ action: 'read' }, asGuest);
  if (!first?.now) return first && giveUp(first.error);
  return { host, delegate, first: first.now, send };
}

/** Tells the host of each member that differs, in the order given. */
export function announce<State>(
  { host }: Session<unknown>,
  members: readonly (keyof State & string)[],
  before: State,
  now: State,
): void {
  for (const member of members) {
    if (JSON.stringify(before[member]) !== JSON.stringify(now[member]))
      host.notify(`${member}.change`, { [TERMS.resource]: now });
  }
}
