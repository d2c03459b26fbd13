import { at, listAt } from '@seamline/protocols/json';
import { coversOrigin } from '@seamline/protocols/webmcp/origin-trial';
import { toolValue } from '@seamline/protocols/webmcp/tool';
import { type Check, holds, OWN_RULE, untested, webmcp } from '../../core/check/check.ts';
import { locate } from '../../core/trace/message.ts';
import { onEach } from '../on-each.ts';
import { inEnglish, noWordFound } from './language.ts';
import { observedCalls } from './observed.ts';
import { ONE_PAGE } from './patches.ts';
import { failed, named, type Visit, visits } from './tools.ts';

export const worksWithoutWebMcp: Check = {
  id: 'webmcp/page-works-without',
  level: 'warning',
  rule: 'In a browser without WebMCP, the page shows as much and throws no more than with it.',
  source: OWN_RULE,
  advice: 'Most visitors have no document.modelContext. Test for it before using it.',
  *judge(trace) {
    let loaded: Visit | undefined;
    for (const visit of visits(trace)) {
      if (visit.arrival === 'load') loaded = visit;
      if (visit.arrival !== 'without' || loaded?.url !== visit.url) continue;
      const { errors, textLength } = loaded;
      const error = visit.errors.find((one) => !errors.includes(one) && /modelContext|tool/i.test(one));
      const flaws = [
        error && `throws "${error}"`,
        visit.textLength < textLength / 2 && `shows ${visit.textLength} characters instead of ${textLength}`,
      ].filter(Boolean);
      const other = visit.errors.find((one) => !errors.includes(one));
      if (other && flaws.length === 0)
        yield untested(`Without WebMCP the page throws "${other}", perhaps for another reason.`);
      else yield holds(flaws.length === 0, visit.place, `Without WebMCP, ${visit.url} ${flaws.join(' and ')}.`);
    }
  },
  faults: [
    {
      id: 'page-needs-webmcp',
      summary: 'The page takes WebMCP for granted, and stays blank without it.',
      culprit: 'page',
      scenario: 'conformance/webmcp/without-webmcp',
      pageScript: `addEventListener('DOMContentLoaded', () => {
        const shop = document.body.firstElementChild;
        shop.remove();
        document.modelContext.registerTool.name;
        document.body.append(shop);
      })`,
    },
  ],
};

/** An amount without its separators and final zeros, so that 1250, 12.5 and "12,50 €" are alike. */
function digitsOf(amount: unknown): string[] {
  return (String(amount).match(/\d+([.,'\u00a0\u202f]\d+)*/g) ?? []).map((one) =>
    one.replace(/\D/g, '').replace(/^0+|(?<!0)0+$/g, ''),
  );
}

/** The total of a cart or an order. A bare `total` beside a list of results is a count. */
function totalIn(value: unknown): unknown {
  const entry = listAt(value, 'totals').find((one) => at(one, 'type') === 'total');
  const priced = /"(currency|subtotal|quantity|qty)"|[$€£¥]/i.test(JSON.stringify(value) ?? '');
  const keys = ['total', 'totalPrice', 'total_price', 'cartTotal', 'cart_total', 'grandTotal', 'grand_total'];
  const total = at(entry, 'amount') ?? keys.map((key) => at(value, key) ?? at(value, 'cart', key)).find(Boolean);
  const counts = ['results', 'products', 'hits'].some((key) => at(value, key));
  return priced && !counts ? (at(total, 'amount') ?? total) : undefined;
}

export const resultMatchesPage: Check = {
  id: 'webmcp/result-matches-page',
  level: 'warning',
  rule: 'Where a tool returns a total and the page then shows one, they are the same.',
  source: OWN_RULE,
  advice: 'Let tools and buttons share one state, and update the page before the tool answers.',
  *judge(trace) {
    for (const { call } of observedCalls(trace)) {
      const total = failed(call) ? undefined : totalIn(toolValue(call.response?.output));
      const shown = call.response?.observed?.totals ?? [];
      const [digits] = digitsOf(typeof total === 'number' ? total.toFixed(3) : total);
      if (total === undefined || digits === undefined) continue;
      if (shown.length === 0) {
        if (!inEnglish(trace)) yield noWordFound(trace);
        continue;
      }
      const actual = shown.join('; ').replace(/\s+/g, ' ');
      const message = `${named(call.request.tool)} returned the total ${total}, and the page shows "${actual}".`;
      const agrees = shown.flatMap(digitsOf).includes(digits);
      yield holds(agrees, locate(call, 'response'), message, { cause: call.operation });
    }
  },
  faults: [
    {
      id: 'page-shows-other-total',
      summary: 'The cart on the screen has another total than the one that the tool returned.',
      culprit: 'page',
      scenario: 'page/reading',
      pageScript: `new MutationObserver(() => {
        const total = document.querySelector('main table')?.querySelectorAll('td');
        for (const cell of total ?? []) if (/^\\$(?!99)/.test(cell.textContent)) cell.textContent = '$99.99';
      }).observe(document, { subtree: true, childList: true })`,
    },
  ],
};

function isLocal({ hostname }: URL): boolean {
  return /^(127\.[\d.]+|\[::1\]|(.+\.)?localhost)$/.test(hostname);
}

export const trialTokenValid: Check = {
  id: 'webmcp/trial-token-valid',
  level: 'warning',
  rule: 'If a page carries origin-trial tokens for WebMCP, one is for its origin and has not expired.',
  source: OWN_RULE,
  advice:
    "Register this origin for the trial, and serve the new token. Seamline switches WebMCP on. While it is in trial, a visitor's browser does so only for a valid token.",
  judge: onEach(visits, ({ arrival, url, trialTokens, list, place }) => {
    if (arrival !== 'load') return undefined;
    const page = new URL(url);
    // A page under development carries the token of the origin that it will have.
    const fitting = trialTokens.filter((token) => isLocal(page) || coversOrigin(token, page));
    const expiry = Math.max(0, ...fitting.map(({ expires }) => expires));
    const flaw =
      fitting.length > 0
        ? `expired on ${new Date(Math.min(expiry, list.at)).toISOString().slice(0, 10)}`
        : `is for ${trialTokens[0]?.origin}`;
    return holds(trialTokens.length === 0 || expiry > list.at, place, `The origin-trial token of ${url} ${flaw}.`);
  }),
  faults: [
    {
      id: 'trial-token-expired',
      summary: "The page's origin-trial token has expired.",
      culprit: 'page',
      scenario: ONE_PAGE,
      pageScript: `addEventListener('DOMContentLoaded', () => {
        const content = btoa('-'.repeat(69) + JSON.stringify({ origin: location.origin, feature: 'WebMCP', expiry: 1e9 }));
        document.head.append(Object.assign(document.createElement('meta'), { httpEquiv: 'origin-trial', content }));
      })`,
    },
  ],
};

export const secureContext: Check = {
  id: 'webmcp/secure-context',
  level: 'error',
  rule: 'A page with tools is a secure context.',
  source: webmcp('Extensions to Document'),
  advice: 'A browser has no document.modelContext on plain HTTP, except on loopback. Serve the page over HTTPS.',
  *judge(trace) {
    for (const visit of visits(trace))
      if (visit.tools.length > 0)
        yield holds(
          visit.secureContext,
          visit.place,
          `${visit.url} is no secure context, so no browser sees its tools.`,
        );
  },
  faults: [
    {
      id: 'page-not-secure',
      summary: 'The page is no secure context.',
      culprit: 'page',
      scenario: ONE_PAGE,
      rules: [{ on: { operation: 'tools' }, response: [{ set: '$.page.secureContext', to: false }] }],
    },
  ],
};
