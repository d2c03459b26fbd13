import { getJson } from '@seamline/protocols/http';
import { parseJson } from '@seamline/protocols/json';
import { discoverServer, oauthClient } from '@seamline/protocols/oauth/client';
import { UCP_VERSION } from '@seamline/protocols/ucp/names';
import fc from 'fast-check';
import { request } from 'undici';
import { expect, onTestFinished, test } from 'vitest';
import { signInByForms } from '../src/assistant/identity/forms.ts';
import { CATALOGUE } from '../src/setup/catalogue.ts';
import { bed, lines } from './bed.ts';
import { damage, damaged, rubbish, SEEDED } from './rubbish.ts';
import { BASKET, startStudio, visit } from './studio.ts';

// Damage may name any host. A confined testbed goes to none.
const CONFINED = { confined: true, timeoutMs: 50_000 };
const SIGN_IN = { username: 'buyer-1', password: 'tea-for-buyer-1', approves: true };

async function send({ url, ...rest }) {
  const { statusCode, headers, body } = await request(url, rest);
  return { status: statusCode, headers, body: await body.text() };
}

const post = (url, input, headers = {}) => ({
  method: 'POST',
  url,
  headers: { 'content-type': 'application/json', ...headers },
  body: JSON.stringify(input),
});

/** Plays a conversation again and again, each time with one of its requests damaged. No answer may be a crash. */
async function withstands(conversation, numRuns = SEEDED.numRuns) {
  let length = 0;
  await conversation((one) => {
    length += 1;
    return send(one);
  });
  const property = fc.asyncProperty(damage, async (harm) => {
    const crashes = [];
    let sent = 0;
    await conversation(async (sound) => {
      // The request after the damaged one meets what that one left behind.
      const past = sent++ - (harm.which % length);
      if (past > 1) throw new Error('Enough.');
      const one = past === 0 ? damaged(sound, harm) : sound;
      const answer = await send(one).catch((error) => ({ status: 500, body: error.message }));
      if (answer.status >= 500 || answer.body.includes('-32603')) crashes.push([one, answer]);
      return answer;
    }).catch(() => undefined);
    expect(crashes).toEqual([]);
  });
  await fc.assert(property, { ...SEEDED, numRuns });
}

async function soundRequests() {
  const { testbed, assistant, rest, a2a } = await bed(CONFINED);
  await rest('search_catalog', { query: 'mug' });
  await rest('create_cart', lines({ assam: 1 }));
  await assistant.shop(assistant.channels.mcp, { operation: 'create_checkout', body: lines({ assam: 1 }) });
  await a2a('create_checkout', { ...lines({ assam: 1 }), discounts: { codes: ['WELCOME10'] } });
  await a2a('complete_checkout');
  await testbed.settle();
  return { testbed, requests: testbed.trace().exchanges.map((exchange) => exchange.request) };
}

/** As a new request, which a signature would only keep from being read. */
function afresh({ headers: { signature: _, 'signature-input': __, ...headers }, body, ...rest }) {
  const renewed = body?.replace(/(?<="(messageId|idempotency-key)":")[^"]+/, crypto.randomUUID());
  return { ...rest, headers: { ...headers, 'idempotency-key': crypto.randomUUID() }, body: renewed };
}

test('the business, the agent and the assistant withstand damaged requests', async () => {
  const { requests } = await soundRequests();
  const share = Math.ceil(SEEDED.numRuns / requests.length);
  for (const sound of requests) {
    await withstands((pass) => pass(afresh(sound)), share * 2);
    if (sound.headers.signature) await withstands((pass) => pass(sound), share);
  }
});

test('the page withstands damaged requests', async () => {
  const { page } = (await bed(CONFINED)).testbed.urls;
  await withstands(async (pass) => {
    const cookie = (await pass(getJson(`${page}/products/assam`))).headers['set-cookie'].split(';')[0];
    const act = async (name, input) => JSON.parse((await pass(post(`${page}/api/${name}`, input, { cookie }))).body);
    await act('search', { query: 'tea' });
    await act('add', { item: 'assam', quantity: 2 });
    await act('discount', { code: 'WELCOME10' });
    const names = { email: 'a@example.com', first_name: 'A', last_name: 'B' };
    const address = { street_address: '1 Example Street', address_country: 'US' };
    const { checkout_id } = await act('deliver', { ...names, ...address, address_locality: 'C', postal_code: '62701' });
    const framed = `${page}/checkout/${checkout_id}?ec_version=${UCP_VERSION}`;
    await pass(getJson(framed));
    await pass(post(framed, { action: 'details', details: { email: names.email, ...address } }));
    await pass(post(framed, { action: 'ship', option: 'standard' }));
    const { approval } = await act('review', { checkout_id });
    await act('pay', { checkout_id, card: 'declined', approval, by_agent: false });
    await pass({ ...getJson(`${page}/cart/cart_1`), headers: { cookie } });
    const started = await pass({ ...getJson(`${page}/sign-in`), headers: { cookie } });
    const callback = await signInByForms(send)(started.headers.location, SIGN_IN);
    await pass({ ...getJson(callback.href), headers: { cookie } });
    await pass({ ...post(`${page}/sign-out`, {}), headers: { cookie } });
  }, SEEDED.numRuns / 2);
});

test('the identity server withstands damaged requests', async () => {
  const { urls, assistantProfileUrl: clientId } = (await bed(CONFINED)).testbed;
  const server = await discoverServer(urls.checkout, send);
  await withstands(async (pass) => {
    const client = oauthClient(server, { clientId, redirectUri: `${urls.assistant}/callback` }, pass);
    const attempt = client.begin(['dev.ucp.shopping.order:read']);
    const tokens = await client.redeem(
      attempt,
      client.accept(attempt, await signInByForms(pass)(attempt.url, SIGN_IN)),
    );
    await client.revoke((await client.refresh(tokens.refresh_token)).access_token);
  });
});

test("the studio's API withstands damaged requests", async () => {
  const studio = await startStudio({ testbed: { catalogue: CATALOGUE, ...CONFINED } });
  onTestFinished(() => studio.close());
  const me = await visit(studio);
  const step = { 'checkout.call': 'create_checkout', with: BASKET, headers: { 'x-note': 'a' }, save: { id: '$.id' } };
  await me.act('call', { step });
  const { id: exchange } = (await me.view()).run.exchanges.find(({ operation }) => operation === 'create_checkout');
  const draft = await me.act('draft', { exchange });
  const inputs = {
    resend: { exchange, request: draft, sign: true, newKey: true },
    draft: { exchange },
    call: { step },
    fault: { id: 'field-renamed', on: false },
    resume: { steps: 1 },
    guess: { between: ['agent', 'checkout'], culprit: 'agent' },
    verdicts: { verdicts: [] },
    exercise: { lesson: '4-drift', text: 'steps: []' },
    start: { scenario: 'journeys/rest-alone', steps: 0 },
  };
  for (const [name, input] of Object.entries(inputs))
    await withstands((pass) => pass(post(`${studio.urls[0]}/api/${name}`, input)), Math.ceil(SEEDED.numRuns / 10));
  await withstands((pass) => pass(getJson(`${studio.urls[0]}/api/view?after=-1`)), 10);
});

test('no service takes a body of rubbish for a request', async () => {
  const { testbed, requests } = await soundRequests();
  const { page, identity } = testbed.urls;
  const places = [
    ...requests.filter(({ body }) => body),
    ...['product', 'add', 'discount', 'deliver', 'ship', 'pay', 'order'].map((name) => post(`${page}/api/${name}`)),
    ...['token', 'revoke', 'introspect', 'sign-in', 'consent'].map((name) => post(`${identity}/${name}`)),
  ];
  const property = fc.asyncProperty(fc.constantFrom(...places), rubbish, async (place, value) => {
    const { status, body } = await send({ ...afresh(place), body: JSON.stringify(value) });
    const { error, ucp } = parseJson(body) ?? {};
    expect(status < 500 && (status >= 400 || error !== undefined || ucp?.status === 'error'), `${status} ${body}`).toBe(
      true,
    );
  });
  await fc.assert(property, SEEDED);
});
