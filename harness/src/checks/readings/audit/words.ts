import { moneyIn } from '@seamline/protocols/money/text';
import type { Place } from '../../../core/trace/message.ts';
import type { Claim, Price, Product } from './claim.ts';

const SOLD_OUT =
  /sold.?out|out.?of.?stock|unavailable|discontinued|not.(?:in.stock|available)|ausverkauft|vergriffen|nicht (?:mehr )?(?:lieferbar|verfügbar|vorrätig|auf lager)|épuisé|rupture de stock|indisponible|(?:no|non) disponi\w+|agotado|esaurito|uitverkocht|niet op voorraad|niedostępny|slut i lager|slutsåld|udsolgt|utsolgt|(?:ej|inte|ikke) (?:i|på) lager|esgotado|indisponível|(?:fora de|sem) (?:estoque|stock)|売り切れ|在庫切れ|在庫なし|品切れ/giu;
const IN_STOCK =
  /in.?stock|available|auf lager|lieferbar|verfügbar|vorrätig|en stock|disponi[bv]|op voorraad|dostępny|\b(?:i|på) lager|em (?:estoque|stock)|disponível|在庫あり/iu;
/** Around such words, a sentence may be about another time, size or branch. */
const HEDGE =
  /\?|\b(?:not|no|nicht|pas|non|niet|ej|inte|ikke|não|snart|åter|igen|igjen|butikk?|almost|nearly|fast|bald|soon|when|if|once|wenn|sobald|again|wieder|back|from|ab|stores?|filiale|pre.?order|back.?order)\b/iu;
const NET =
  /\b(?:excl?\.?|excluding|plus|zzgl\.?|exkl\.?|ohne|ekskl\.?)\s[^,;\n]{0,12}?(?:vat|tax|gst|mwst|ust|btw|moms|mva)|\bnetto\b|\bHT\b|税抜|税別/iu;
/** What follows a unit price, an instalment, a saving or the first end of a range. */
const QUALIFIED =
  /^\s*(?:\/|[-–~〜]\s*\S{0,3}\d|[~〜]|(?:per|pro|je|par|a month|off|rabatt|gespart|shipping|versand|to|bis)\b)/iu;

/** Whether words say that a product can be had. Undefined if they say neither, or both. */
export function availabilityIn(text: string): boolean | undefined {
  const rest = text.replace(SOLD_OUT, '');
  const [soldOut, inStock] = [rest !== text, IN_STOCK.test(rest)];
  return soldOut === inStock || HEDGE.test(rest) ? undefined : inStock;
}

/** Reads the lines that are about one product. `leads` says whether these words before an amount make it the price. */
export function readLines(
  lines: readonly string[],
  { currency }: Product,
  place: Place,
  leads: (words: string) => boolean,
): Pick<Claim, 'prices' | 'stock' | 'net'> {
  const prices = lines.flatMap((line) =>
    moneyIn(line, currency).flatMap(({ text, index, amount, currencies }): Price[] => {
      const sure = leads(line.slice(0, index)) && !QUALIFIED.test(line.slice(index + text.length));
      return amount !== undefined && amount > 0 ? [{ amounts: [amount], currencies, sure, place }] : [];
    }),
  );
  // A long clause is a description, in which these words may mean anything.
  const clauses = lines.flatMap((line) => line.split(/[,.]\s|[|·()]/)).filter(({ length }) => length <= 40);
  const [available, ...others] = new Set(clauses.flatMap((clause) => availabilityIn(clause) ?? []));
  const stock = available === undefined || others.length > 0 ? undefined : { available, sure: true, place };
  return { prices, stock, net: lines.some((line) => NET.test(line)) };
}
