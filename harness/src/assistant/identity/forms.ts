import type { HttpRequest, Transport } from '@seamline/protocols/http';
import { parametersIn, postForm } from '@seamline/protocols/oauth/wire';
import type { DefaultTreeAdapterTypes } from 'parse5';
import { MADE_UP } from '../../checks/readings/identity/oauth.ts';
import type { SignIn, SignInFlow } from './buyers.ts';

const MOST_PAGES = 8;
const REFUSING = /deny|decline|cancel|reject/i;

type Element = DefaultTreeAdapterTypes.Element;

function elementsIn({ childNodes }: DefaultTreeAdapterTypes.ParentNode): Element[] {
  return childNodes.flatMap((node) => ('tagName' in node ? [node, ...elementsIn(node)] : []));
}

function attribute({ attrs }: Element, wanted: string): string | undefined {
  return attrs.find(({ name }) => name === wanted)?.value;
}

/** The first form of a page, filled in and sent as the buyer would. */
function submission(page: Element[], url: string, signIn: SignIn): HttpRequest | undefined {
  const { username, password, approves, hidden }: SignIn & { hidden?: string } = {
    ...signIn,
    ...(signIn.wrong && { [signIn.wrong]: MADE_UP[signIn.wrong] }),
  };
  const start = page.findIndex(({ tagName }) => tagName === 'form');
  const form = page[start];
  if (!form) return undefined;
  // The parser leaves a form that is written between a table's rows empty, and its controls follow it.
  const controls = form.childNodes.length > 0 ? elementsIn(form) : page.slice(start);
  const fields: Record<string, string> = {};
  let pressed = false;
  for (const control of controls.filter(({ tagName }) => tagName === 'input' || tagName === 'button')) {
    const [name, value = ''] = [attribute(control, 'name'), attribute(control, 'value')];
    const type = attribute(control, 'type')?.toLowerCase() ?? (control.tagName === 'button' ? 'submit' : 'text');
    if (!name || (type === 'submit' && (pressed || REFUSING.test(name + value) === approves))) continue;
    pressed ||= type === 'submit';
    fields[name] = { text: username, email: username, password, hidden }[type] ?? value;
  }
  return postForm(new URL(attribute(form, 'action') ?? url, url).href, fields);
}

/** A form's fields, over those of another and to its address. */
function sentAs(other: HttpRequest, { body }: HttpRequest): HttpRequest {
  return postForm(other.url, Object.fromEntries([...new URLSearchParams(other.body), ...new URLSearchParams(body)]));
}

/** Goes through plain HTML forms without a browser. The password goes to the authorization endpoint's origin alone. */
export function signInByForms(transport: Transport, nextForm?: HttpRequest): SignInFlow {
  return async (start, signIn) => {
    const { origin, searchParams } = new URL(start);
    const callback = searchParams.get('redirect_uri') ?? '';
    const [{ parse }, { CookieJar }] = await Promise.all([import('parse5'), import('tough-cookie')]);
    const cookies = new CookieJar();
    let [tried, signedIn] = [false, false];
    let request: HttpRequest | undefined = { method: 'GET', url: start, headers: {} };
    for (let pages = 0; request && pages < MOST_PAGES; pages++) {
      const url: URL = new URL(request.url);
      if (request.method === 'GET' && callback && url.href.startsWith(callback)) return url;
      if (url.origin !== origin) throw new Error(`The sign-in leads away to ${url.origin}. Supply a token instead.`);
      const cookie = await cookies.getCookieString(url.href);
      const { status, headers, body } = await transport({
        ...request,
        headers: { ...request.headers, ...(cookie && { cookie }) },
      });
      // Repeated headers arrive joined by commas, and a cookie's date has a comma too.
      for (const line of headers['set-cookie']?.split(/, (?=[^\s=;,]+=)/) ?? [])
        await cookies.setCookie(line, url.href, { ignoreError: true });
      if (status >= 400) throw new Error(`The authorization server answered ${status} at ${url.pathname}.`);
      const page = elementsIn(parse(body));
      signedIn ||= Object.values(parametersIn(request.body)).includes(signIn.password);
      // Its hidden fields may stand for the sign-in of this visit, and so are not taken along.
      const later = signIn.skips && signedIn && submission(page, url.href, { ...signIn, wrong: 'hidden' });
      if (later) return signInByForms(transport, later)(start, { ...signIn, skips: false, wrong: 'username' });
      request = headers.location
        ? { method: 'GET', url: new URL(headers.location, url).href, headers: {} }
        : submission(page, url.href, signIn);
      if (nextForm && request?.body !== undefined && !tried) request = sentAs(nextForm, request);
      // A second wrong try could lock the account.
      if (signIn.wrong && request?.body?.includes(MADE_UP[signIn.wrong])) {
        if (tried) throw new Error('The authorization server asked again.');
        tried = true;
      }
    }
    throw new Error('The sign-in is not a matter of plain forms. Add "browser: true" to the step, or supply a token.');
  };
}
