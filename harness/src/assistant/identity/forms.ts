import type { HttpRequest, Transport } from '@seamline/protocols/http';
import { postForm } from '@seamline/protocols/oauth/wire';
import type { Escort, SignIn } from './buyers.ts';

const MOST_PAGES = 8;
const REFUSING = /deny|decline|cancel|reject/i;
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', '#39': "'" };

function attribute(tag: string, name: string): string | undefined {
  const value = new RegExp(`\\s${name}=(["'])(.*?)\\1`, 'is').exec(tag)?.[2];
  return value?.replace(/&(amp|lt|gt|quot|#39);/g, (_, entity: string) => ENTITIES[entity] ?? '');
}

/** The first form of a page, filled in and sent as the buyer would. */
function submission(page: string, url: string, { username, password, approves }: SignIn): HttpRequest | undefined {
  const [form, ...controls] = page.split(/<\/form>/i, 1)[0]?.match(/<(form|input|button)\b[^<>]*>/gi) ?? [];
  if (!form || !/^<form/i.test(form)) return undefined;
  const fields: Record<string, string> = {};
  let pressed = false;
  for (const control of controls) {
    const [name, value = ''] = [attribute(control, 'name'), attribute(control, 'value')];
    const type = attribute(control, 'type') ?? (/^<button/i.test(control) ? 'submit' : 'text');
    if (!name || (type === 'submit' && (pressed || REFUSING.test(name + value) === approves))) continue;
    pressed ||= type === 'submit';
    fields[name] = { text: username, email: username, password }[type] ?? value;
  }
  return postForm(new URL(attribute(form, 'action') ?? url, url).href, fields);
}

/** Goes through plain HTML forms without a browser. The password goes to the authorization endpoint's origin alone. */
export function formEscort(transport: Transport): Escort {
  return async (start, signIn) => {
    const { origin, searchParams } = new URL(start);
    const callback = searchParams.get('redirect_uri') ?? '';
    const cookies = new Map<string, string>();
    let request: HttpRequest | undefined = { method: 'GET', url: start, headers: {} };
    for (let pages = 0; request && pages < MOST_PAGES; pages++) {
      const url: URL = new URL(request.url);
      if (request.method === 'GET' && callback && url.href.startsWith(callback)) return url;
      if (url.origin !== origin) throw new Error(`The sign-in leads away to ${url.origin}. Supply a token instead.`);
      const cookie = [...cookies.values()].join('; ');
      const { status, headers, body } = await transport({
        ...request,
        headers: { ...request.headers, ...(cookie && { cookie }) },
      });
      for (const [, pair = '', name = ''] of (headers['set-cookie'] ?? '').matchAll(/(?:^|, )(([^\s=;,]+)=[^;,]*)/g))
        cookies.set(name, pair);
      if (status >= 400) throw new Error(`The authorization server answered ${status} at ${url.pathname}.`);
      request = headers.location
        ? { method: 'GET', url: new URL(headers.location, url).href, headers: {} }
        : submission(body, url.href, signIn);
    }
    throw new Error('The sign-in is not a matter of plain forms. Add "browser: true" to the step, or supply a token.');
  };
}
