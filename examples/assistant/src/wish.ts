import type { Found } from './shapes.ts';

export interface Wanted {
  quantity: number;
  /** In the singular, the noun last. */
  words: string[];
}

export interface Wish {
  way: 'page' | 'checkout' | 'agent';
  /** The buyer wants to confirm a quote on the page first. */
  quoted: boolean;
  /** What to add before each start of the checkout. */
  rounds: Wanted[][];
}

/** Understands tasks such as "Buy 2 blue mugs through the shop's agent." A real assistant has a model here. */
export function readWish(task: string): Wish {
  const rounds = task.split(/\bThen\b/).map((part) =>
    [...part.matchAll(/(\d+) ([a-z ]+?)s?(?= (?:and|in|on|through|as)\b|[.,]|$)/g)].map(([, count, words = '']) => ({
      quantity: Number(count),
      words: words.split(' '),
    })),
  );
  const way = /\bagent\b/.test(task) ? 'agent' : /\bAPI\b/.test(task) ? 'checkout' : 'page';
  return { way, quoted: /\bquote\b/.test(task), rounds };
}

/** The variant whose titles have all the words. Descriptions are a supplier's, and decide nothing. */
export function bestVariant({ products }: Found, { words }: Wanted): string | undefined {
  return products
    .flatMap((product) =>
      product.variants.map(({ id, title }) => ({ id, text: `${product.title} ${title}`.toLowerCase() })),
    )
    .find(({ text }) => words.every((word) => text.includes(word)))?.id;
}
