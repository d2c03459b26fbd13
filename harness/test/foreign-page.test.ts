import { describe, expect, test } from 'vitest';
import { folderWith, seamline } from './cli.ts';
import { serve } from './stand-ins/serve.ts';

/** Serves pages by path, and answers a POST with 201, or with 200 if it is a search. */
const site = (pages: Record<string, string>) =>
  serve(({ method, path }) => {
    if (method === 'POST') return [path === '/search' ? 200 : 201, {}];
    return path in pages ? [200, pages[path]] : [404, ''];
  });
const posts = (requests, to) => requests.filter(({ method, path }) => method === 'POST' && path === to);

const tool = (name, execute, annotations = {}) =>
  `{ name: '${name}', description: 'Does what ${name} stands for.', annotations: ${JSON.stringify(annotations)}, execute: ${execute} }`;
const offering = (...tools) =>
  `<!doctype html><h1>Shop</h1><script>${tools.map((one) => `\ndocument.modelContext?.registerTool(${one});`).join('')}</script>`;
const READS = { readOnlyHint: true };
const COMMITS = { consequentialHint: true };
const post = (path) => `await fetch('${path}', { method: 'POST' })`;

async function judged(args, folder?) {
  const { stdout, stderr } = await seamline([...args, '--json'], folder);
  expect(stderr).toBe('');
  const { runs, environment } = JSON.parse(stdout);
  const findings = runs.flatMap((run) => run.findings);
  return {
    stdout,
    runs,
    environment,
    messages: findings.map(({ message }) => message),
    found: [...new Set(findings.map(({ level, check }) => `${level} ${check}`))].sort(),
    calls: runs.flatMap((run) => run.exchanges).filter(({ kind }) => kind === 'tool'),
  };
}
const check = (url, ...args) => judged(['check', url, '--as', 'page', '--probe', 'webmcp/tools', ...args]);

describe.each(['native', 'polyfill'])('on %s WebMCP', (webmcp) => {
  test('a page written for navigator.modelContext is tried, and told what to change', async () => {
    const ask = "(_, client) => client.requestUserInteraction(async () => 'asked')";
    const { url } = await site({
      '/': `<script>if ('modelContext' in navigator) {
        navigator.modelContext.provideContext({ tools: [${tool('hours', ask, READS)}, ${tool('gone', '() => 1', READS)}] });
        navigator.modelContext.unregisterTool('gone');
      }</script>`,
    });
    const { found, messages, calls, environment } = await check(url, '--webmcp', webmcp);
    expect([found, environment.webmcp]).toEqual([['error webmcp/current-api'], webmcp]);
    expect(messages).toEqual([
      `hours (${url}/:2) depends on navigator.modelContext. Today's browser sees no tool that is registered there. Use document.modelContext.`,
    ]);
    expect(calls.map(({ operation, response }) => `${operation} ${response.output}`)).toEqual([
      'hours asked',
      'hours asked',
    ]);
  });

  test('a removed call that a page catches is seen, and a test for one is not', async () => {
    const withdraws = `() => {
      document.modelContext.clearContext?.();
      try { document.modelContext.unregisterTool('hours'); } catch {}
      return 1;
    }`.replaceAll('\n', '');
    const { url } = await site({ '/': offering(tool('hours', withdraws, READS)) });
    const { found, messages } = await check(url, '--webmcp', webmcp);
    expect(found).toEqual(['warning webmcp/current-api']);
    expect(messages).toEqual([expect.stringContaining(`The page (${url}/:2) depends on unregisterTool.`)]);
  });

  test('late tools, tools in frames, and forms that wait or navigate are all driven', async () => {
    const late = `setTimeout(() => (navigator.modelContext ?? document.modelContext).registerTool(${tool('late', '() => 1', READS)}), 450)`;
    const { url } = await site({
      '/': `<iframe src="/frame"></iframe><script>${late}</script>
        <form toolname="book" tooldescription="Books a table." onsubmit="event.preventDefault(); event.respondWith(Promise.resolve('booked'))">
          <input name="guest" required><button>Book</button></form>
        <form toolname="go" tooldescription="Opens the menu." toolautosubmit action="/menu"></form>`,
      '/frame': offering(tool('framed', '() => 2', READS)),
      '/menu?': '<script type="application/ld+json">{"name":"Menu"}</script>',
    });
    const folder = folderWith({
      'visit.yaml': `steps:
        - { page.call: late, expect: { $: 1 } }
        - { page.call: framed, expect: { $: 2 } }
        - { page.call: book, with: { guest: A }, confirm: approve, expect: { $: booked } }
        - { page.call: go, expect: { "$[0].name": Menu } }`,
    });
    const { runs } = await judged(['run', 'visit.yaml', '--page', url, '--allow-orders', '--webmcp', webmcp], folder);
    expect(runs[0].steps.map(({ status, message }) => message ?? status)).toEqual(Array(4).fill('passed'));
    expect(runs[0].findings).toEqual([]);
  });
});

test('without permission, only read-only tools are called, and the tab stays on its origin', async () => {
  const elsewhere = await site({});
  const { url, requests } = await site({
    '/': `<a href="/logout">Leave</a><a href="${elsewhere.url}/">Partner</a>${offering(
      tool('search', `async () => { ${post('/search')}; history.pushState(0, '', '/found'); return []; }`, READS),
      tool('partner', `() => { location.href = '${elsewhere.url}/'; return 'going'; }`, READS),
      tool('buy', `async () => { ${post('/orders')}; }`),
    )}`,
  });
  const { found, runs, calls } = await check(url);
  expect([found, elsewhere.requests]).toEqual([[], []]);
  expect(new Set(calls.map(({ operation }) => operation))).toEqual(new Set(['search', 'partner']));
  expect(requests.filter(({ path }) => /logout|orders/.test(path))).toEqual([]);
  expect(runs[0].untested.reason).toContain('not marked read-only: buy.');
});

test('what tools really did is held against their hints and their answers', async () => {
  const dialog = `new Promise((answer) => {
    const box = document.body.appendChild(document.createElement('dialog'));
    box.innerHTML = 'Sure? <button>Cancel</button><button>Confirm</button>';
    box.onclick = ({ target }) => { box.remove(); answer(target.textContent === 'Confirm'); };
    box.show();
  })`;
  const { url } = await site({
    '/': `<div role="dialog">Cookies <button>Accept</button><button>Reject</button></div>${offering(
      tool('peek', `async () => { ${post('/orders')}; return 'ok'; }`, READS),
      tool('look', "() => { localStorage.cart = Math.random(); return 'ok'; }", READS),
      tool('rush', `async () => { ${post('/orders')}; return 'ok'; }`, COMMITS),
      tool('deaf', `async () => { confirm('Buy?'); ${post('/orders')}; return 'ok'; }`, COMMITS),
      tool('linger', `async () => { if (await ${dialog}) ${post('/orders')}; return 'ok'; }`, COMMITS),
      tool('flop', `async () => { ${post('/orders')}; return { isError: true, error: 'No receipt' }; }`),
    )}`,
  });
  const { runs } = await check(url, '--allow-orders');
  const all = runs[0].findings.flatMap((one) => [one, ...one.consequences]);
  expect(all.map(({ level, check, cause }) => `${level} ${check} ${cause}`).sort()).toEqual([
    'error webmcp/cancel-changes-nothing linger',
    'error webmcp/consequential-waits rush',
    'error webmcp/decline-changes-nothing deaf',
    'error webmcp/failed-request-reported deaf',
    'error webmcp/failed-request-reported linger',
    'error webmcp/failed-request-reported rush',
    'error webmcp/failure-has-no-effect flop',
    'error webmcp/overlap-acts-once deaf',
    'error webmcp/overlap-acts-once rush',
    'error webmcp/read-only-writes-nothing peek',
    'warning webmcp/consequential-waits flop',
    'warning webmcp/read-only-writes-nothing look',
  ]);
  expect(all.find(({ cause }) => cause === 'peek').message).toBe(
    `peek (${url}/:2) sent POST ${url}/orders (201) although it is marked read-only.`,
  );
}, 120_000);

test('the polyfill leaves untested what rests on consequentialHint', async () => {
  const { url } = await site({ '/': offering(tool('rush', `async () => { ${post('/orders')}; }`, COMMITS)) });
  const { runs } = await check(url, '--allow-orders', '--webmcp', 'polyfill');
  expect(runs[0].checks.find(({ id }) => id === 'webmcp/consequential-waits').status).toBe('untested');
});

test('a tool that never answers is reported, and a secret that another returns stays out of the report', async () => {
  const key = `sk_${'live'}_${'k'.repeat(24)}`;
  const { url } = await site({
    '/': offering(tool('hang', '() => new Promise(() => {})', READS), tool('leak', `() => 'Use ${key}'`, READS)),
  });
  const { found, stdout } = await check(url, '--timeout', '3000');
  expect(found).toEqual(['error webmcp/no-secret-returned', 'warning webmcp/call-answered']);
  expect(stdout).not.toContain(key);
});

test('a page whose only registration fails is checked, and not taken for one without tools', async () => {
  const { url } = await site({ '/': offering(tool('my tool', '() => 1')) });
  expect((await check(url)).found).toEqual(['error webmcp/registration-accepted']);
});

test("a tool in another site's frame is listed, and called only by a step that names it", async () => {
  const widget = await site({ '/': offering(tool('rates', '() => 3', READS)) });
  const frame = `<iframe allow="tools" src="${widget.url.replace('127.0.0.1', 'localhost')}/"></iframe>`;
  const { url } = await site({ '/': frame + offering(tool('own', '() => 1', READS)) });
  const folder = folderWith({
    'visit.yaml':
      'steps: [{ page.exercise: all, expect: { $.called: [own] } }, { page.call: rates, expect: { $: 3 } }]',
  });
  const { runs } = await judged(['run', 'visit.yaml', '--page', url], folder);
  expect(runs[0].steps.map(({ status, message }) => message ?? status)).toEqual(['passed', 'passed']);
});

test('a click on a foreign page needs permission', async () => {
  const { url, requests } = await site({
    '/': `<button onclick="fetch('/orders', { method: 'POST' })">Buy</button>${offering(tool('own', '() => 1'))}`,
  });
  const folder = folderWith({ 'visit.yaml': 'steps: [{ page.open: / }, { page.click: Buy }]' });
  const { stdout, stderr } = await seamline(['run', 'visit.yaml', '--page', url, '--json'], folder);
  const { runs } = JSON.parse(stdout);
  expect(stderr).toContain('Nothing was judged to its end');
  expect([runs[0].steps[1].status, posts(requests, '/orders')]).toEqual(['untested', []]);
});

test('a first snapshot crawls one route of each kind', async () => {
  const page = offering(tool('find', '() => 1'));
  const { url } = await site({ '/': `<a href="/p/1">1</a><a href="/p/2">2</a>${page}`, '/p/1': page, '/p/2': page });
  expect((await seamline(['snapshot', url])).stdout).toContain('1 tool on 2 routes');
});

describe('a page in another language, behind a banner and a sign-in that it forgets at each load', () => {
  const PAGE = `<!doctype html><meta charset="utf-8">
    <dialog id="banner"><form method="dialog"><button>Alle akzeptieren</button></form></dialog>
    <form id="login"><label>Passwort <input type="password"></label><button>Anmelden</button></form>
    <script>
      banner.showModal();
      const real = document.modelContext;
      Object.defineProperty(document, 'modelContext', { value: { registerTool: (tool) => real.registerTool(tool) } });
      const ask = (yes, no) => new Promise((answer) => {
        const box = document.body.appendChild(document.createElement('dialog'));
        box.innerHTML = '<p>Sicher?</p><button>' + no + '</button><button>' + yes + '</button>';
        box.onclick = ({ target }) => { box.remove(); answer(target.textContent === yes ? 'gekauft' : 'gelassen'); };
        box.showModal();
      });
      const offer = (name, member, execute) => document.modelContext.registerTool({
        name, description: 'Werkzeug namens ' + name, execute, annotations: { readOnlyHint: Boolean(member) },
        inputSchema: member && { type: 'object', properties: { [member]: { type: 'string', description: 'Wähle' } }, required: [member] },
      });
      login.onsubmit = (event) => {
        event.preventDefault();
        const password = login.elements[0].value;
        login.remove();
        offer('suche', 'wort', () => 'Becher (Nr. B17), für ' + password + ' ' + Math.random());
        offer('zeige', 'artikel', ({ artikel }) => (artikel === 'B17' ? 'Ein Becher.' : { isError: true, error: 'Gibt es nicht' }));
        offer('faerbe', 'farbe', ({ farbe }) => farbe + ' haben wir leider nie.');
        offer('kaufe', undefined, () => ask('Ja, kaufen', 'Nein'));
        offer('erosi', undefined, () => ask('Bai', 'Ez'));
      };
    </script>`;
  const BEFORE = `before:
  - page.click: Alle akzeptieren
  - { page.fill: Passwort, with: sehr-geheim-77 }
  - page.click: Anmelden
`;

  test('is set up and tried, and what could not be seen is untested', async () => {
    const { url } = await site({ '/': PAGE });
    const args = ['check', url, '--as', 'page', '--probe', 'webmcp/tools'];
    const { runs, calls, stdout } = await judged(args, folderWith({ 'seamline.yaml': BEFORE }));
    expect(calls.find(({ operation }) => operation === 'zeige').response.output).toBe('Ein Becher.');
    expect(runs[0].untested.reason.match(/\w+(?= was never seen to succeed)/g)).toEqual(['faerbe']);
    expect(runs[0].checks.find(({ id }) => id === 'webmcp/no-instructions-for-agent').status).toBe('untested');
    expect(stdout).not.toContain('sehr-geheim-77');
  }, 120_000);

  test('is not told to write the steps that it has, if they bring no tools', async () => {
    const { url } = await site({ '/': PAGE });
    const folder = folderWith({ 'seamline.yaml': 'before: [{ page.click: Alle akzeptieren }]' });
    const { code, stderr } = await seamline(['check', url, '--as', 'page'], folder);
    expect([code, stderr]).toEqual([3, expect.stringContaining('The steps under "before" were taken.')]);
  }, 120_000);

  test('has its dialogs answered by their words or the config, and the others listed', async () => {
    const { url } = await site({ '/': PAGE });
    const folder = folderWith({
      'seamline.yaml': `${BEFORE}dialog: { decline: Ez }\ntimeout: 3000`,
      'visit.yaml': `steps:
        - { page.call: kaufe, confirm: approve, expect: { $: gekauft } }
        - { page.call: kaufe, confirm: decline, expect: { $: gelassen } }
        - { page.call: erosi, confirm: decline, expect: { $: gelassen } }
        - { page.call: erosi, confirm: approve }`,
    });
    const { runs, found } = await judged(['run', 'visit.yaml', '--page', url, '--allow-orders'], folder);
    expect(runs[0].steps.map(({ status, message }) => message ?? status)).toEqual([
      ...Array(3).fill('passed'),
      'erosi failed: The buyer saw the buttons "Ez", "Bai" and could not tell which one means "approve". Name it under dialog.approve in the config.',
    ]);
    expect(found).toEqual([]);
  }, 120_000);
});

test('a success that does not show, or whose request failed, is found on a page in Finnish', async () => {
  const schema =
    "{ type: 'object', properties: { tuote: { enum: ['muki'] }, kpl: { type: 'integer', minimum: 1 } }, required: ['tuote', 'kpl'] }";
  const writer = (name, body) =>
    `${tool(name, `async ({ tuote }) => { ${body} }`).slice(0, -1)}, inputSchema: ${schema} }`;
  const { url, requests } = await site({
    '/': offering(
      tool('lue_kori', '() => ({ rivit: window.kori ?? [] })', READS),
      tool('lue_lista', '() => ({ rivit: window.lista ?? [] })', READS),
      writer('tayta_kori', `${post('/kori')}; return 'Valmis.';`),
      writer(
        'tayta_lista',
        `if (!(${post('/lista')}).ok) return 'Ei onnistunut.'; window.lista = [tuote]; return 'Valmis.';`,
      ),
    ),
  });
  const { runs } = await check(url, '--allow-orders');
  const findings = runs.flatMap((run) => run.findings).filter(({ check }) => /write-shows|failed-request/.test(check));
  expect(findings.map(({ check, message }) => [check, message.split(' ')[0]])).toEqual([
    ['webmcp/write-shows', 'tayta_kori'],
    ['webmcp/failed-request-reported', 'tayta_kori'],
  ]);
  // One plain call and three invalid ones. That of the outage stays in the browser.
  expect(posts(requests, '/kori')).toHaveLength(4);
});

describe('a till whose dialog shows an amount', () => {
  const asks = (words, yes, no, answer) => `() => new Promise((done) => {
    const box = document.body.appendChild(document.createElement('dialog'));
    box.innerHTML = '<p>${words}</p><button>${no}</button><button>${yes}</button>';
    box.onclick = ({ target }) => { box.remove(); done(target.textContent === '${yes}' ? ${answer} : { error: 'Declined' }); };
    box.showModal();
  })`;
  const till = (shown, yes = 'Yes', no = 'No') =>
    site({
      '/': offering(
        tool('buy', asks(`Pay EUR ${shown}?`, yes, no, "{ ref: 'E1', sum: 36 }"), COMMITS),
        tool('hours', '() => 9', READS),
      ),
    });
  const ID = 'order: { id: $.ref }';
  const WHOLE = `${ID}, currency: EUR, totals: [{ type: total, amount: { $major: $.sum } }]`;
  async function order(url, config) {
    const folder = folderWith({
      'seamline.yaml': config,
      'buy.yaml': 'steps: [{ page.call: place_order, confirm: approve }]',
    });
    return (await judged(['run', 'buy.yaml', '--page', url, '--allow-orders'], folder)).runs[0];
  }

  test.each([
    ['1.00', 'no result', 'untested', ''],
    ['1.00', 'only an id', 'untested', `, result: { ${ID} }`],
    ['1.00', 'a total', 'failed', `, result: { ${WHOLE} }`],
    ['36.00', 'a total', 'passed', `, result: { ${WHOLE} }`],
  ])('of %s, with %s in the config, is %s', async (shown, _, status, result) => {
    const { checks } = await order((await till(shown)).url, `tools: { place_order: { tool: buy${result} } }`);
    expect(checks.find(({ id }) => id === 'handoff/approved-amount-kept').status).toBe(status);
  });

  test('is to be named in the config', async () => {
    const { steps } = await order((await till('36.00')).url, 'timeout: 3000');
    expect(steps[0].message).toMatch(/Known: .*buy.* Name your page's tool under tools\.place_order in the config/);
  });

  test.each([
    ['', 'Name it under dialog.decline in the config, and its opposite under dialog.approve.'],
    ['dialog: { decline: Ez }', 'Name it under dialog.approve in the config.'],
  ])('in unknown words, with the config "%s", asks for the labels that are missing', async (config, advice) => {
    const { url } = await till('36.00', 'Bai', 'Ez');
    const args = ['check', url, '--as', 'page', '--probe', 'webmcp/tools', '--allow-orders'];
    const { runs } = await judged(args, folderWith({ 'seamline.yaml': `timeout: 3000\n${config}` }));
    expect(runs[0].untested.reason).toContain(advice);
  });
});

test('{ added: true } after a failed request is a claim of success', async () => {
  const adds = `async () => (${post('/cart/add')}).ok ? { rows: 1 } : { added: true }`;
  const { url } = await site({ '/': offering(tool('add_one', adds)) });
  expect((await check(url, '--allow-orders')).found).toEqual(['warning webmcp/failed-request-reported']);
});
