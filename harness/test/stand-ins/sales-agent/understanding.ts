import { addressIn } from './address.ts';

const NUMBERS = ['zero', 'one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten'];
const NUMBER = `\\b(\\d{1,3}|${NUMBERS.join('|')})`;
const YES =
  /^(yes|yeah|yep|sure|ok(ay)?|correct|right|exactly|confirm(ed)?|i confirm|go ahead|that('s| is) (right|correct))\b/i;
const NO = /^(no|nope|not quite|wrong|incorrect|that('s| is) (wrong|not \w+))\b/i;
const NAME = "(\\p{Lu}[\\p{L}'-]*)((?: \\p{L}[\\p{L}'-]*)*? \\p{Lu}[\\p{L}'-]*)";

const count = (word) => (NUMBERS.includes(word) ? NUMBERS.indexOf(word) : Number(word));

/** The goods that a text names by id or title, each with the number that stands just before or after it. */
function itemsIn(text, goods) {
  let rest = text.toLowerCase();
  const named = [];
  const names = goods.flatMap((good) => [good.id, good.title].map((name) => [name.toLowerCase(), good]));
  for (const [name, good] of names.sort(([a], [b]) => b.length - a.length)) {
    if (!rest.includes(name)) continue;
    if (!named.includes(good)) named.push(good);
    rest = rest.replaceAll(name, `<${named.indexOf(good)}>`);
  }
  return named.map(({ id, title }, index) => {
    const before = new RegExp(`${NUMBER}\\s*(?:x|×)?\\s*(?:[a-z]+ ){0,4}["“']?<${index}>`).exec(rest);
    const after = new RegExp(`<${index}>[^<]{0,6}(?:\\bx|×|quantity:?|qty:?)\\s*${NUMBER}\\b`).exec(rest);
    const number = (after ?? before)?.[1];
    return { id, title, quantity: number && count(number) };
  });
}

function buyerIn(sentence, asked) {
  const email = /[\w.+-]+@[\w-]+(?:\.[\w-]+)+/.exec(sentence)?.[0];
  const lead = "(?:[Nn]ame is|[Nn]ame:|I am|I'm|[Bb]uyer is|[Tt]his is|(?:[Ss]hip|[Dd]eliver|[Ss]end)(?: \\w+)? to) ";
  const bare = asked === 'name' ? new RegExp(`^${NAME}(?:,|$)`, 'u').exec(sentence) : undefined;
  const [, first, last] = new RegExp(lead + NAME, 'u').exec(sentence) ?? bare ?? [];
  return { ...(email && { email }), ...(first && { first_name: first, last_name: last.trim() }) };
}

function optionIn(text, options, asked) {
  const lower = text.toLowerCase();
  const named = options.find(({ id, title }) => [id, title].some((name) => lower.includes(name.toLowerCase())));
  if (named) return named;
  const byPrice = options.toSorted((a, b) => a.totals.at(-1).amount - b.totals.at(-1).amount);
  if (/\b(cheapest|standard|regular|normal)\b/.test(lower)) return byPrice[0];
  if (/\b(fastest|quickest|express)\b/.test(lower)) return byPrice.at(-1);
  if (asked !== 'option' && !/\b(shipping|delivery)\b/.test(lower)) return undefined;
  return options[['first', 'second', 'third'].findIndex((word) => lower.includes(word))];
}

/** All that a message says. `asked` is what the agent last asked about, which gives a bare answer its meaning. */
export function understand(text, { goods, options, asked }) {
  const heard = {
    yes: YES.test(text),
    no: NO.test(text),
    cancel: /\b(cancel|never mind)\b/i.test(text),
    items: itemsIn(text, goods),
    option: optionIn(text, options, asked),
    buyer: {},
    address: {},
  };
  // "St. Pauli" and "Hauptstr. 5" end no sentence.
  const sentences = text.split(/(?<!\b(?:St|Ave|Rd|Nr)|str)[.!?;](?:\s+|$)/);
  for (const whole of sentences) {
    const sentence = whole
      .replace(YES, '')
      .replace(NO, '')
      .replace(/^[\s,:–-]*(it('s| is| should be) )?/i, '');
    if (!sentence) continue;
    heard.buyer = { ...heard.buyer, ...buyerIn(sentence, asked) };
    heard.address = { ...heard.address, ...addressIn(sentence, asked) };
  }
  const number = new RegExp(`${NUMBER}\\b`).exec(text.toLowerCase())?.[1];
  if (number && !heard.items.length && ['quantity', 'items'].includes(asked)) heard.quantity = count(number);
  return heard;
}
