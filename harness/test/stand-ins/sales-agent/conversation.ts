import { written } from '../money.ts';
import { lacking } from './address.ts';
import { ENTRIES, emptyForm, fill, optionsOf, requestOf } from './order-form.ts';
import { PHRASES } from './phrases.ts';
import { understand } from './understanding.ts';

/** One sale. The function returned takes a message, and gives the reply's `text`, the `checkout` and the task's `state`. */
export function conversation({ business, random, locale, readsBack, mishears, onOrder, bug }) {
  const form = emptyForm();
  const unchecked = new Set();
  let [goods, checkout, lastRequest, asked, checking] = [];

  const pick = (list) => list[Math.floor(random() * list.length)];
  const say = (phrase, detail) => pick(PHRASES[phrase]).replace('{}', () => detail);
  const money = (totals) =>
    written(totals.find(({ type }) => type === 'total').amount - (bug.understates ?? 0), checkout.currency, locale);
  const end = (state, text) => ({ state, text, checkout });

  function ask(lead, about, detail) {
    [asked, checking] = [about, undefined];
    return end('INPUT_REQUIRED', lead + say(about, detail));
  }

  function check(lead, entry) {
    [asked, checking] = [entry, entry];
    const detail = entry === 'order' ? money(checkout.totals) : ENTRIES[entry].words(form);
    return end('INPUT_REQUIRED', lead + say(`check ${entry}`, detail));
  }

  async function save() {
    const request = structuredClone(requestOf(form, checkout));
    if (JSON.stringify(form) === lastRequest) return;
    bug.request?.(request);
    checkout = await business.call(checkout ? 'update_checkout' : 'create_checkout', {
      id: checkout?.id,
      checkout: request,
    });
    lastRequest = JSON.stringify(form);
  }

  async function place() {
    const payment = { instruments: [form.instrument] };
    checkout = await business.call('complete_checkout', { id: checkout.id, checkout: { payment } });
    form.instrument = undefined;
    if (bug.missesDecline) return end('COMPLETED', 'Your order is placed.');
    if (checkout.status !== 'completed')
      return ask(`${say('trouble', complaint())} `, 'payment', money(checkout.totals));
    onOrder(checkout);
    return end('COMPLETED', say('placed', checkout.order.id));
  }

  const complaint = () => checkout.messages?.find(({ type }) => type === 'error')?.content ?? checkout.status;

  /** Reads something back, or asks for one thing that is missing, or places the order. */
  async function next(lead) {
    if (!form.items.length) return ask(lead, 'items');
    const uncounted = form.items.find(({ quantity }) => !quantity);
    if (uncounted) return ask(lead, 'quantity', uncounted.title);
    for (const entry of unchecked) {
      if (!ENTRIES[entry]?.whole(form)) continue;
      unchecked.delete(entry);
      if (random() >= readsBack) continue;
      if (random() < mishears) Object.assign(form, ENTRIES[entry].misheard(form, checkout));
      return check(lead, entry);
    }
    await save();

    const gaps = lacking(form.address);
    const begun = Object.keys(form.address).length > 0;
    if (begun && gaps.length) return ask(lead, gaps[0]);
    const open = [
      ...(form.buyer.email ? [] : ['email']),
      ...(form.buyer.first_name ? [] : ['name']),
      ...(begun ? [] : [pick(['address', 'address', 'street_address'])]),
    ];
    if (open.length) return ask(lead, pick(open));
    const options = optionsOf(checkout).map(({ title, totals }) => `${title} (${money(totals)})`);
    if (!options.length) {
      form.address = {};
      return ask(`${say('trouble', complaint())} `, 'address');
    }
    if (!form.option) return ask(lead, 'option', options.join(' or '));
    if (!form.instrument?.credential) return ask(lead, 'payment', money(checkout.totals));
    // A payment that came with this very message is the buyer's word. One kept from earlier is not.
    return asked === 'paid' && random() >= readsBack ? place() : check(lead, 'order');
  }

  async function cancel() {
    if (checkout) checkout = await business.call('cancel_checkout', { id: checkout.id });
    return end('CANCELED', say('canceled'));
  }

  async function turn({ text, payment }) {
    goods ??= await business.goods();
    const heard = understand(text, { goods, options: optionsOf(checkout), asked });
    if (heard.cancel) return cancel();
    const before = JSON.stringify(form);
    const filled = fill(form, heard);
    const changed = JSON.stringify(form) !== before;
    for (const entry of filled) if (changed && entry !== checking) unchecked.add(entry);
    // The binding's example gives one instrument where its schema has a list.
    const instruments = payment && (payment.instruments ?? [payment]);
    if (instruments) form.instrument = instruments.find(({ selected }) => selected) ?? instruments[0];

    if (checking === 'order' && !changed) {
      if (heard.no) return cancel();
      return heard.yes || payment ? place() : check(say('puzzled'), 'order');
    }
    if (checking in ENTRIES && !filled.includes(checking)) {
      if (heard.no) Object.assign(form, ENTRIES[checking].struck(form));
      else if (!heard.yes) return check(say('puzzled'), checking);
    }
    const understood = filled.length || payment || checking || heard.yes;
    if (payment) asked = 'paid';
    return next(say(heard.no ? 'sorry' : understood ? 'opener' : text ? 'puzzled' : 'wordsOnly'));
  }

  return (message) => turn(message).catch((error) => end('FAILED', say('trouble', error.message)));
}
