import { moneyIn } from '@seamline/protocols/money/text';
import { locate } from '../../../core/trace/message.ts';
import type { Section } from '../../../core/trace/page.ts';
import { type ToolList, type Trace, toolLists, view } from '../../../core/trace/trace.ts';
import { type Claim, keyOf, naming, type Product } from './claim.ts';
import { readLines } from './words.ts';

/** Further from its heading, a line is seldom about the offer. */
const NEAR_LINES = 12;
const PRICE_LABEL =
  /^\P{L}*(?:(?:our |sale |unser )?(?:price|preis|prix|precio|prezzo|prijs|cena|価格|now|only|jetzt|nur)\P{L}*)?$/iu;

/** The moments at which a page's content was recorded. */
export const pagesRead = view((trace: Trace): ToolList[] =>
  toolLists(trace).filter(({ response }) => response?.content),
);

/** The lines below a heading, up to the next heading that is not itself a price, without what is struck out. */
function linesOf({ heading, text, struck }: Section, all: readonly Section[]): string[] {
  const standing = struck.reduce((rest, part) => rest.replace(part, ''), text.replace(heading, ''));
  const lines = standing.split('\n').flatMap((line) => line.trim() || []);
  const end = lines.findIndex((line) => all.some((one) => one.heading === line) && moneyIn(line).length === 0);
  return lines.slice(0, end < 0 ? NEAR_LINES : Math.min(end, NEAR_LINES));
}

export function sectionsAbout(product: Product, page: ToolList): Section[] {
  return naming(product, page.response?.content?.sections ?? [], ({ heading }) => [heading]).found;
}

/** What a person reads under the product's title, on its own page or on a card in a list. */
export function pageClaims(trace: Trace, product: Product): Claim[] {
  return pagesRead(trace).flatMap((page) => {
    const sections = page.response?.content?.sections ?? [];
    return sectionsAbout(product, page).map((section): Claim => {
      const place = locate(page, 'response', ['content', 'sections', sections.indexOf(section), 'text']);
      const isLabel = (words: string): boolean => PRICE_LABEL.test(words) && !/\d/.test(words);
      const said = readLines(linesOf(section, sections), product, place, isLabel);
      const exact = !product.range || product.keys.includes(keyOf(section.heading));
      return { source: 'page', speaker: 'the page', exact, ...said };
    });
  });
}
