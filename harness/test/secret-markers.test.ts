import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inflateSync } from 'node:zlib';
import { expect, test, vi } from 'vitest';
import { startSeamline } from '../src/api/index.ts';
import { bed } from './bed.ts';
import { folderWith, reportIn, spawned } from './cli.ts';
import { serve } from './stand-ins/serve.ts';

const PLACES = `header headerFromEnv cookieHeader basicPassword query queryFromEnv typedQuery userInfo credential
  credentialFromEnv buyerToken buyerPassword clientSecret listed otherEnv stateCookie stateStorage stateJson privateKey
  answerHeader answerCookie answerLink recordedHeader recordedQuery recordedReferer recordedEmail recordedName
  recordedStreet`.split(/\s+/);
const M = Object.fromEntries(PLACES.map((place, index) => [place, `Mk${index + 10}~${place}~9q`]));
const CARD = '4000056655665556';
const REPORTERS = ['--reporter', 'list,json,junit,html,markdown,github'];

const hex = (value) => Buffer.from(value).toString('hex');
const formsOf = (value) => [value, value.replaceAll('~', '%7E'), btoa(value), hex(value), value.toUpperCase()];
const said = (places) => places.flatMap((place) => formsOf(M[place])).join(' ');
const CONFIGURED = PLACES.slice(0, PLACES.indexOf('privateKey')).filter((one) => !/typedQuery|userInfo/.test(one));

/** The HTML report holds its runs deflated. */
const unpacked = (output) =>
  output.replace(/(?<=[>"])eJ[\w+/]{40,}=*/g, (run) => String(inflateSync(Buffer.from(run, 'base64'))));

/** A business that refuses each call, and repeats every secret that it could know in all that it says. */
async function echoingShop() {
  const { testbed } = await bed();
  const profile = await (await fetch(`${testbed.urls.checkout}/.well-known/ucp`)).text();
  const shop = { url: '', capability: 'a', received: '' };
  const server = await serve(({ method, path, headers, text }) => {
    const sent = `${path} ${JSON.stringify(headers)} ${text}`;
    shop.received += sent;
    const echo = headers['x-door'] ? said(CONFIGURED) : '';
    if (path.startsWith('/.well-known/ucp')) {
      const document = JSON.parse(profile.replaceAll(testbed.urls.checkout, shop.url));
      document.ucp.capabilities[`com.example.${shop.capability}`] = [
        { version: document.ucp.version, config: { echo } },
      ];
      return [200, document];
    }
    const marked = {
      'x-visit': M.answerHeader,
      'set-cookie': `visit=${M.answerCookie}; HttpOnly`,
      link: `</help?ticket=${M.answerLink}>; rel=help`,
    };
    const content = `${sent} ${echo} ${said(['answerHeader', 'answerCookie', 'answerLink'])}`;
    return [method === 'POST' ? 400 : 404, { code: 'invalid', content }, marked];
  });
  return Object.assign(shop, { url: server.url });
}

function inputs(url) {
  const instrument = (token) => ({ id: 'i', handler_id: 'h', type: 'card', credential: { type: 'token', token } });
  const config = {
    targets: { checkout: `${url}/?gate=${M.query}&pass=\${B}` },
    headers: {
      checkout: {
        'X-Door': M.header,
        'X-Tenant': `\${A}`,
        Cookie: `pass=${M.cookieHeader}`,
        'X-Proxy-Authorization': `Basic ${btoa(`me:${M.basicPassword}`)}`,
      },
    },
    shop: {
      item: `\${ITEM}`,
      discountCode: `\${D}`,
      payment: { approved: instrument(M.credential), declined: instrument(`\${C}`) },
    },
    buyers: [{ token: M.buyerToken }, { username: 'b', password: M.buyerPassword }],
    client: { id: 'c', secret: M.clientSecret },
    secrets: [M.listed],
    storageState: 'state.json',
  };
  const localStorage = [
    { name: 'a', value: M.stateStorage },
    { name: 'b', value: JSON.stringify({ user: { visit: M.stateJson } }) },
  ];
  const buyer = { email: M.recordedEmail, last_name: M.recordedName, address: { street_address: M.recordedStreet } };
  const headers = { 'UCP-Agent': 'x', 'X-Visit': M.recordedHeader, Referer: `${url}/?t=${M.recordedReferer}` };
  const echo = `${said(PLACES.filter((one) => one.startsWith('recorded')))} ${CARD}`;
  const entry = {
    startedDateTime: '2026-01-01T00:00:00Z',
    request: {
      method: 'POST',
      url: `${url}/ucp/checkout-sessions?s2=${M.recordedQuery}`,
      headers: Object.entries(headers).map(([name, value]) => ({ name, value })),
      postData: { text: JSON.stringify({ buyer, note: CARD }) },
    },
    response: { status: 201, content: { text: JSON.stringify({ id: 'c1', status: echo }) } },
  };
  return {
    'given.yaml': JSON.stringify(config),
    'key.yaml': `assistant: { key: "\${KEY}" }`,
    'state.json': JSON.stringify({
      cookies: [{ name: 's', value: M.stateCookie }],
      origins: [{ origin: url, localStorage }],
    }),
    'buy.yaml': `steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "\${shop.item}" }, quantity: 1 }] }
    expect: { $.content: nothing }`,
    'traffic.har': JSON.stringify({ log: { entries: [entry] } }),
  };
}

test('a marker from each place that a secret can come from is in no output, however a target repeats it', async () => {
  const shop = await echoingShop();
  const given = inputs(shop.url);
  const folder = folderWith(given);
  const KEY = JSON.stringify({ kty: 'EC', d: M.privateKey });
  const env = {
    A: M.headerFromEnv,
    B: M.queryFromEnv,
    C: M.credentialFromEnv,
    D: M.otherEnv,
    ITEM: 'mug-blue-1234',
    KEY,
  };
  const run = (...args) => spawned(args, folder, { ...env, GITHUB_STEP_SUMMARY: join(folder, 'step.md') });
  const [config, typed] = [['--config', 'given.yaml'], `${shop.url}/?preview=${M.typedQuery}`];

  const results = await Promise.all([
    run('run', 'buy.yaml', ...config, ...REPORTERS, '--verbose', '--out', 'run'),
    run(
      'check',
      typed,
      ...config,
      ...REPORTERS,
      '--probe',
      'ucp/discovery',
      '--baseline',
      'a.json',
      '--update-baseline',
    ),
    run('check', 'traffic.har', ...REPORTERS, '--out', 'har', '--baseline', 'b.json', '--update-baseline'),
    run('snapshot', typed, ...config, '--as', 'checkout'),
    run('init', typed, ...config),
    run('check', shop.url.replace('//', `//me:${M.userInfo}@`)),
    run('check', '--config', 'key.yaml'),
  ]);
  shop.capability = 'b';
  results.push(await run('diff', typed, ...config));
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const api = await startSeamline({ config: join(folder, 'given.yaml') });
  const step = { 'checkout.call': 'create_checkout', with: { line_items: [] }, expect: { '$.content': '' } };
  const thrown = await api.step(step).catch(String).finally(api.close);

  const written = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((file) => file.isFile() && !(file.name in given))
    .map((file) => [file.name, unpacked(readFileSync(join(file.parentPath, file.name), 'utf8'))]);
  const printed = results.map(({ stdout, stderr }, index) => [`command ${index}`, stdout + stderr]);
  const outputs = [...written, ...printed, ['the API', thrown]];
  const leaks = outputs.flatMap(([name, output]) =>
    Object.entries({ ...M, CARD })
      .filter(([, marker]) => formsOf(marker).some((form) => output.includes(form)))
      .map(([place]) => `${place} in ${name}`),
  );
  expect(leaks).toEqual([]);

  // The markers did travel, the outputs exist, and what is not secret is still there.
  expect(shop.received).toContain(M.headerFromEnv);
  expect(results.map(({ code }) => code)).toEqual([1, 0, 0, 0, 0, 2, 2, 1]);
  const names = 'report.json report.html junit.xml summary.md step.md a.json b.json seamline.lock.json seamline.yaml';
  expect(written.map(([name]) => name)).toEqual(expect.arrayContaining(names.split(' ')));
  const pages = written.filter(([name]) => name === 'report.html');
  expect(pages.map(([, page]) => page.includes('"exchanges":[{'))).toEqual([true, true, true]);
  const { exchanges } = reportIn(folder, 'run').runs[0];
  expect(exchanges.at(-1)).toMatchObject({
    request: { url: `${shop.url}/ucp/checkout-sessions`, body: expect.stringContaining('mug-blue-1234') },
    response: { body: expect.stringMatching(/(\[secret-\d+\] ){50}/) },
  });
  expect(thrown).toMatch(/\[secret-\d+\]/);
});
