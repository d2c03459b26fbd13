/** What a sentence asks for. Nothing that can be said in words pays. */
export type Wish =
  | { wants: 'add'; query: string; quantity: number }
  | { wants: 'search' | 'remove'; query: string }
  | { wants: 'show' | 'cancel' };

const LONGEST_SENTENCE = 200;
const NUMBERS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');
const BASKET = '(?:the |my )?(?:checkout|cart|basket|order)';

function quantityOf(word: string): number | undefined {
  if (/^\d+$/.test(word)) return Number(word);
  if (word === 'a' || word === 'an') return 1;
  return NUMBERS.includes(word) ? NUMBERS.indexOf(word) : undefined;
}

function goods(words: string): string {
  return words.replace(/^(?:of )?(?:the |some |any )?/, '').replace(new RegExp(` (?:to|from) ${BASKET}$`), '');
}

export function wishIn(text: string): Wish | undefined {
  if (text.length > LONGEST_SENTENCE) return undefined;
  const sentence = text
    .toLowerCase()
    .replace(/\bplease\b|(?<![,.!?])[,.!?]+(?=\s|$)/g, ' ')
    .replace(/\s+/g, ' ')
    .trim();
  if (new RegExp(`^(?:show|show me|what is in|what's in) ${BASKET}$`).test(sentence)) return { wants: 'show' };
  if (new RegExp(`^cancel(?: ${BASKET})?$`).test(sentence)) return { wants: 'cancel' };

  const [, sought] = /^(?:do you (?:sell|have)|search for|search|find|show me) (.+)$/.exec(sentence) ?? [];
  if (sought) return { wants: 'search', query: goods(sought) };
  const [, unwanted] = /^remove (.+)$/.exec(sentence) ?? [];
  if (unwanted) return { wants: 'remove', query: goods(unwanted) };

  const [, wanted] = /^(?:add|buy|order|i want|i would like|i'd like) (.+)$/.exec(sentence) ?? [];
  if (!wanted) return undefined;
  const [first = '', ...rest] = wanted.split(' ');
  const quantity = quantityOf(first);
  if (quantity === undefined) return { wants: 'add', query: goods(wanted), quantity: 1 };
  return quantity > 0 && rest.length > 0 ? { wants: 'add', query: goods(rest.join(' ')), quantity } : undefined;
}
