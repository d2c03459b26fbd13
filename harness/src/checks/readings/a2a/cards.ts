import { trustedKeyUrls } from '@seamline/protocols/a2a/card-signature';
import { type CardReading, readCard } from '@seamline/protocols/a2a/card-verify';
import { listAt } from '@seamline/protocols/json';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { documentAt, type Fetched } from '../http/documents.ts';

const readings = view((trace: Trace) =>
  view(({ value, exchange }: Fetched): Promise<CardReading> => {
    const { url } = exchange.request;
    const sets = trustedKeyUrls(value, url).flatMap((jku) => documentAt(trace, jku, exchange.end) ?? []);
    const keys = trace.pinnedKeys ?? (sets.length > 0 ? sets.flatMap((set) => listAt(set, 'keys')) : undefined);
    return readCard(exchange.response?.body ?? '', { keys, cardUrl: url.startsWith('http') ? url : undefined });
  }),
);

/** A card's signatures, read with the pinned keys, or else with the key sets on its own origin. */
export function cardReading(trace: Trace, card: Fetched): Promise<CardReading> {
  return readings(trace)(card);
}
