import { isSuccess } from '@seamline/protocols/http';
import type { Exchange } from '../../core/trace/trace.ts';

/** So many exchanges, with bodies of so many characters. */
export interface Budget {
  exchanges: number;
  characters: number;
}

const MEBI = 1024 * 1024;

/** What a testbed that stays up keeps of the traffic that it has judged. */
export const KEPT: Budget = { exchanges: 500, characters: 16 * MEBI };
/** The newer half of that, which is judged again as traffic comes. The older half is there as its history. */
export const OPEN_TO_REVIEW: Budget = { exchanges: 250, characters: 8 * MEBI };
/** This much new traffic is judged without waiting. Each review reads all that is kept again, so a small batch is dear. */
export const BATCH: Budget = { exchanges: 3000, characters: 16 * MEBI };
/** This much may wait between a tap's proxies and the judge. Beyond it, new requests wait. */
export const BACKLOG: Budget = { exchanges: 3000, characters: 32 * MEBI };
/** Kept on top, once for documents and once for the exchanges at which something was found. */
export const SET_ASIDE: Budget = { exchanges: 100, characters: 16 * MEBI };

const DOCUMENT = /profile$|^card$|_metadata$|jwks/;

export function charactersOf(exchange: Exchange): number {
  return exchange.kind === 'http' ? (exchange.request.body?.length ?? 0) + (exchange.response?.body.length ?? 0) : 0;
}

/** As many of the last exchanges as the budget holds. */
export function latest(exchanges: readonly Exchange[], budget: Budget): Exchange[] {
  const counted = exchanges.slice(-budget.exchanges);
  let characters = 0;
  const tooMuch = counted.findLastIndex((exchange) => {
    characters += charactersOf(exchange);
    return characters > budget.characters;
  });
  return counted.slice(tooMuch + 1);
}

/** The last copy of each profile, card and key set. A client fetches them once, and all that it sends is judged by them. */
export function lastDocuments(exchanges: readonly Exchange[]): Exchange[] {
  const copies = new Map<string, Exchange>();
  for (const one of exchanges) {
    if (one.kind !== 'http' || one.request.method !== 'GET' || !isSuccess(one.response?.status)) continue;
    if (!DOCUMENT.test(one.operation)) continue;
    copies.delete(one.request.url);
    copies.set(one.request.url, one);
  }
  return latest([...copies.values()], SET_ASIDE);
}
