import type { Effect } from '../../core/trace/page.ts';

/**
 * How sure it is that something was changed. It is `certain` where a request's method or its answer shows it, in any
 * language. Words can only excuse an effect, or make one `likely` that the traffic leaves `possible`: pages also read
 * by POST. What is `unknown` is no ground for a finding, nor for a pass.
 */
const GRADES = ['unknown', 'possible', 'likely', 'certain'] as const;
export type Grade = (typeof GRADES)[number];

export interface Write {
  effect: Effect;
  grade: Grade;
  /** As in "The tool ...". */
  text: string;
}

const words = (list: string): RegExp => new RegExp(`(^| )(${list.replaceAll(' ', '|')})( |$)`);
const BOOKKEEPING = words(
  'analytics track tracking telemetry metrics? events? logs? collect beacon rum stats ping heartbeat sentry monitoring sessions? tokens? refresh csrf recent recently views? viewed history seen cache',
);
const READS = words(
  'search searches query queries find get list lookup filter suggest quotes? estimate preview validate check status',
);
const WRITES = words(
  'add create update change delete remove clear pay purchase buy place book cancel submit save send set complete confirm charge transfer subscribe reserve apply',
);
const VALUABLE = words(
  'cart basket bag orders? checkout wishlist balance bookings? reservations? address account items?',
);
const COMMITMENTS = words('orders? purchases? payments? bookings? reservations?');
const OPENS_CART = / (cart|basket|bag)s? ?$/;

export function spaced(text: string): string {
  return text
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^\p{L}]+/gu, ' ');
}

/** The last two labels of a host, which is near enough to tell a shop's API from a tracker's. */
export function siteOf(url: string): string {
  return new URL(url).hostname.split('.').slice(-2).join('.');
}

function gradeOf(effect: Effect, pageUrl: string): Grade | undefined {
  if (effect.kind === 'storage') {
    const key = spaced(effect.key);
    if (BOOKKEEPING.test(key) || READS.test(key) || key.startsWith(' ')) return undefined;
    return VALUABLE.test(key) ? 'likely' : effect.area === 'cookie' ? 'unknown' : 'possible';
  }
  if (effect.kind !== 'request') return undefined;
  const { method, url, status = 0, refused, acknowledged, listing, empty, graphql } = effect;
  if (['GET', 'HEAD', 'OPTIONS'].includes(method) || status < 200 || status >= 400 || refused) return undefined;
  const path = spaced(new URL(url).pathname);
  if (graphql === 'query' || (BOOKKEEPING.test(path) && !VALUABLE.test(path))) return undefined;
  if (READS.test(path) && !WRITES.test(path)) return undefined;
  if (siteOf(url) !== siteOf(pageUrl)) return WRITES.test(path) || VALUABLE.test(path) ? 'possible' : 'unknown';
  // A page may open an empty cart in order to show it.
  if (method === 'POST' && OPENS_CART.test(path)) {
    if (acknowledged || status === 201) return 'likely';
    return empty ? undefined : 'possible';
  }
  // Some frameworks answer every POST with 201, and telemetry is answered with 204.
  const named = WRITES.test(path) || COMMITMENTS.test(path);
  const receipted = (status === 201 && (!listing || named)) || (acknowledged && (status !== 204 || named));
  if (method !== 'POST' || receipted) return 'certain';
  return graphql || WRITES.test(path) ? 'likely' : 'possible';
}

/** Whether no word in a request's path says what it is for. */
export function isUnnamed({ effect }: Write): boolean {
  const path = effect.kind === 'request' ? spaced(new URL(effect.url).pathname) : undefined;
  return path !== undefined && ![WRITES, VALUABLE, COMMITMENTS].some((list) => list.test(path));
}

function textOf(effect: Effect): string {
  if (effect.kind === 'request') return `sent ${effect.method} ${effect.url} (${effect.status})`;
  return effect.kind === 'storage'
    ? `wrote "${effect.key}" to ${effect.area === 'cookie' ? 'a cookie' : effect.area}`
    : '';
}

/** The effects that may have changed something, the surest first. One that is below `least` counts as `unknown`. */
export function writesIn(effects: readonly Effect[], pageUrl: string, least: Grade): Write[] {
  return effects
    .flatMap((effect): Write | [] => {
      const grade = gradeOf(effect, pageUrl);
      if (!grade) return [];
      return { effect, grade: GRADES.indexOf(grade) < GRADES.indexOf(least) ? 'unknown' : grade, text: textOf(effect) };
    })
    .sort((a, b) => GRADES.indexOf(b.grade) - GRADES.indexOf(a.grade));
}
