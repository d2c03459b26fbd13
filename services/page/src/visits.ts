import { randomUUID } from 'node:crypto';
import { records } from '@seamline/protocols/records';
import type { Context } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import type { Login } from './sign-in.ts';
import type { Visitor } from './visitor.ts';

export interface Visit extends Visitor, Login {
  /** Tool calls and tabs overlap, and two changes of one cart must not. */
  queue: Promise<unknown>;
}

export interface Visits {
  of(c: Context): Visit;
  /**
   * Moves the visit to a new cookie once `signIn` has succeeded, so that a cookie that somebody planted does not share in
   * it. A browser that drops the answer, as on a double click, sends the same request again and gets the same cookie.
   */
  signIn(c: Context, signIn: (visit: Visit) => Promise<void>): Promise<Visit>;
}

export function openVisits(cookieName: string): Visits {
  const visits = records<Visit>();
  const signIns = records<Promise<string>>();
  const cookieIn = (c: Context): string => getCookie(c, cookieName) ?? '';

  function store(visit: Visit): string {
    const id = randomUUID();
    visits.set(id, visit);
    return id;
  }

  function resume(c: Context, id: string): Visit {
    const visit = visits.get(id) ?? { queue: Promise.resolve(), orderIds: [] };
    const cookie = visits.has(id) ? id : store(visit);
    if (cookie !== cookieIn(c)) setCookie(c, cookieName, cookie, { httpOnly: true, sameSite: 'Lax' });
    return visit;
  }

  async function move(c: Context, signIn: (visit: Visit) => Promise<void>): Promise<string> {
    const visit = resume(c, cookieIn(c));
    await signIn(visit);
    visits.delete(cookieIn(c));
    return store(visit);
  }

  return {
    of: (c) => resume(c, cookieIn(c)),
    async signIn(c, signIn) {
      const request = `${cookieIn(c)} ${c.req.url}`;
      const moved = signIns.get(request) ?? move(c, signIn);
      signIns.set(request, moved);
      return resume(c, await moved);
    },
  };
}
