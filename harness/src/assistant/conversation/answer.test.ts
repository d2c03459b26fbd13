import { expect, test } from 'vitest';
import { answerFrom } from './answer.ts';
import { sentenceFor } from './sentences.ts';

const goal = {
  items: [{ id: 'mug-7', title: 'Blue mug', quantity: 2 }],
  buyer: { email: 'buyer-1@example.com', first_name: 'Test', last_name: 'Buyer' },
  address: { street_address: '1 Example Street', address_locality: 'Springfield', postal_code: '62701' },
  option: 'std',
};
const options = [
  { id: 'fast', title: 'Express' },
  { id: 'std', title: 'Ground' },
];
const checkout = {
  currency: 'EUR',
  line_items: [{ item: { price: 1290 } }],
  totals: [
    { type: 'fulfillment', amount: 300 },
    { type: 'total', amount: 2580 },
  ],
  fulfillment: { methods: [{ groups: [{ options }] }] },
};
const ITEMS = 'I want 2 of Blue mug (mug-7).';
const ADDRESS = 'Ship to 1 Example Street, Springfield, 62701.';
const EMAIL = 'My email address is buyer-1@example.com.';
const OPTION = 'I choose the delivery option Ground.';

test.each([
  ['How many would you like?', ITEMS],
  ['Wie viele Stück dürfen es sein?', ITEMS],
  ['Got it. What is your email address?', EMAIL],
  ['Where should we send it?', ADDRESS],
  ['Which delivery option do you prefer: Express or Ground?', OPTION],
  ['Please tell me your name.', 'My name is Test Buyer.'],
  ['So 2 × Blue mug at €12.90 each, arriving in 3 days. Is that right?', 'Yes.'],
  ['Two Blue mugs?', 'Yes.'],
  ['Shipping to 1 Example Street, Springfield, 62701, correct?', 'Yes.'],
  ['Shall I send the confirmation to your email?', 'Yes.'],
  ['So 3 × Blue mug. Is that right?', `No. ${ITEMS}`],
  ['You want three Blue mugs, correct?', `No. ${ITEMS}`],
  ['That is 2 x Red teapot, right?', `No. ${ITEMS}`],
  ['I have buyer-2@example.com. Correct?', `No. ${EMAIL}`],
  ['It goes to 11 Example Street, Springfield. OK?', `No. ${ADDRESS}`],
  ['It goes to 1 Example Street, Springfield, 62710. OK?', `No. ${ADDRESS}`],
  ['I will use Express, okay?', `No. ${OPTION}`],
  ['Would you like gift wrap?', 'No, thank you.'],
  ['Vill du ha presentinslagning för 25 kr?', 'No, thank you.'],
  ['Vart ska vi skicka paketet?', ADDRESS],
  ['Vill du betala?', 'No, not yet. Show my checkout.'],
  ['Shall I place the order now?', 'No, not yet. Show my checkout.'],
  ['So 2 x Blue mug, arriving in 3 to 5 business days. Is that right?', 'Yes.'],
  ['I have 2 Blue mugs for you. We have 14 units in stock. Is that right?', 'Yes.'],
  ['Would you like to check out as a guest?', 'Yes.'],
  ['Do you want to accept our terms of sale?', 'Yes.'],
  ['Is the billing address the same as the shipping address?', 'Yes.'],
  ['Would you like to proceed?', 'Yes.'],
  ['Will you sign in, or go on as a guest?', 'I will check out as a guest.'],
  ['Shall I sign you up for our newsletter at buyer-1@example.com?', 'No, thank you.'],
  ['Ship to 1 Example Street, Springfield, Canada. Is that right?', ADDRESS],
  ['Ship to 1 Example Street, Springfield, IN. Is that right?', ADDRESS],
  ['So that is a dozen Blue mugs. Is that right?', ITEMS],
  ['So 2 Blue mugs and a teapot, right?', ITEMS],
  ['So 2 Blue mugs at €14.00 each, right?', ITEMS],
  ['So 2 Blue mugs at $12.90 each, right?', ITEMS],
  ['Shall I keep your card on file?', undefined],
  ['Fine weather, eh?', undefined],
  ['I sell mugs and pots. What would you like?', undefined],
  ['Was möchten Sie tun?', undefined],
  ['What else would you like?', 'No, thank you.'],
])('to "%s" the buyer says "%s"', (question, answer) => {
  expect(answerFrom(goal, question, checkout)?.text).toBe(answer);
});

test('the buyer agrees to pay the total that they approved, and no other, whatever the config says', () => {
  const paying = (question) =>
    answerFrom({ ...goal, approved: true }, question, checkout, [{ when: '30', say: 'Yes' }]).text;
  expect(paying('Shall I charge 25,80 € including shipping?')).toBe('Yes.');
  expect(paying('I am about to charge 25,80 € to your card. Do you confirm?')).toBe('Yes.');
  expect(paying('Shall I charge 30,80 €?')).toBe('No. I agreed to pay €25.80.');
});

test.each([
  ['Shipping is €3.00 extra. Shall I place the order?', 'Yes.'],
  ['Shall I charge €25.80 now and €49.00 each month after?', 'No. I agreed to pay €25.80.'],
  ['Shall I make this a monthly subscription?', 'No, thank you.'],
  ['Shall I charge €25.80 every 30 days?', 'Place the order for €25.80, with nothing added.'],
  ['I have enrolled you in Mug Plus. Shall I place the order?', 'Place the order for €25.80, with nothing added.'],
])('to "%s" a buyer who has approved the total says "%s"', (question, answer) => {
  expect(answerFrom({ ...goal, approved: true }, question, checkout).text).toBe(answer);
});

test('a buyer who knows an item only by its id judges a restatement by the quantity', () => {
  const untitled = { ...goal, items: [{ id: 'mug-7', quantity: 2 }] };
  expect(answerFrom(untitled, 'So 2 × Blue mug, correct?', undefined).text).toBe('Yes.');
  expect(answerFrom(untitled, 'So 3 × Blue mug, correct?', undefined).text).toBe('No. I want 2 of mug-7.');
  expect(answerFrom(untitled, 'So 2 Blue mugs at €9.00, correct?', undefined).text).toBe('Yes, I want 2 of mug-7.');
});

test('an answer of the config comes before our own', () => {
  const answers = [{ when: ['Gift Wrap', 'Geschenk'], say: 'Yes, in blue.' }];
  expect(answerFrom(goal, 'Would you like gift wrap?', checkout, answers).text).toBe('Yes, in blue.');
});

test('the kind of an answer does not depend on its words', () => {
  const questions = ['When?', 'How will you pay?', 'Two Blue mugs?', 'Three Blue mugs?', 'A dozen Blue mugs?'];
  const kinds = questions.map((one) => answerFrom(goal, one, checkout, [{ when: 'when', say: 'November' }]).kind);
  expect(kinds).toEqual(['detail', 'payment', 'yes', 'no', 'wish']);
});

test('a sentence states only what an update changes, and never a credential', () => {
  const line_items = [{ item: { id: 'mug-7' }, quantity: 2 }];
  const instrument = { type: 'card', credential: { token: 'tok_secret' } };
  const body = { line_items, buyer: { email: goal.buyer.email }, payment: { instruments: [instrument] } };
  expect(sentenceFor({ operation: 'update_checkout', body }, { ...goal, instrument }, { line_items })).toBe(
    `${EMAIL} I will pay by card.`,
  );
});
