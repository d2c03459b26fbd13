import { randomUUID } from 'node:crypto';
import { linkAccount } from './link.ts';
import type { Platform } from './platform.ts';
import { patientFetch } from './retry.ts';
import { Refusal, verifyAnswer } from './safeguards.ts';
import { type Channel, FOUND, type Line, type Profile } from './shapes.ts';
import { bestVariant, type Wish } from './wish.ts';

export interface Rest extends Channel {
  search(query: string | undefined): Promise<unknown>;
}

/** UCP's REST binding. `home` is the URL of the business's profile. */
export function restClient(platform: Platform, business: Profile, home: URL): Rest {
  const endpoint = business.ucp.services['dev.ucp.shopping']?.find(({ transport }) => transport === 'rest')?.endpoint;
  let token: string | undefined;

  async function send(method: string, path: string, document: object): Promise<unknown> {
    const [url, body] = [new URL(`${endpoint}${path}`), JSON.stringify(document)];
    const headers = {
      'content-type': 'application/json',
      'request-id': randomUUID(),
      'idempotency-key': randomUUID(),
      ...(token && { authorization: `Bearer ${token}` }),
    };
    const response = await patientFetch(url, { method, headers: platform.signed(method, url, headers, body), body });
    const text = await response.text();
    verifyAnswer(response, text, business);
    if (response.ok) return JSON.parse(text);
    if (token || !response.headers.has('www-authenticate'))
      throw new Refusal(`The shop answered ${response.status}: ${text}`);
    token = await linkAccount(new URL(home.origin), platform.profileUrl, 'dev.ucp.shopping.checkout:manage');
    return send(method, path, document);
  }

  return {
    search: (query) => send('POST', '/catalog/search', { query }),
    create: (checkout) => send('POST', '/checkout-sessions', checkout),
    update: (id, checkout) => send('PUT', `/checkout-sessions/${encodeURIComponent(id)}`, checkout),
    complete: (id, payment) => send('POST', `/checkout-sessions/${encodeURIComponent(id)}/complete`, { payment }),
  };
}

export async function findLines(rest: Rest, { rounds }: Wish): Promise<Line[]> {
  const lines: Line[] = [];
  for (const wanted of rounds.flat()) {
    const id = bestVariant(FOUND.parse(await rest.search(wanted.words.at(-1))), wanted);
    if (!id) throw new Refusal(`The shop has no ${wanted.words.join(' ')}.`);
    lines.push({ item: { id }, quantity: wanted.quantity });
  }
  return lines;
}
