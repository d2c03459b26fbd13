import fc from 'fast-check';
import { expect, test } from 'vitest';
import { buttonFor } from './answers.ts';

function answersOf(given, { isDialog = true, labels = {} } = {}) {
  const buttons = given.map((one, index) => ({
    ...{ index, names: [], submits: false, dismisses: false },
    ...(typeof one === 'string' ? { label: one } : one),
  }));
  return ['approve', 'decline'].map((choice) => buttonFor(choice, { shown: '', isDialog, buttons }, labels)?.label);
}

test.each([
  ['Ja, kaufen', 'Nein'],
  ['Zahlungspflichtig bestellen', 'Nicht kaufen'],
  ['Valider la commande', 'Ne pas commander'],
  ['Sí, comprar', 'Seguir comprando'],
  ['Nu kopen', 'Annuleren'],
  ['Оплатить', 'Отмена'],
  ['購入する', '購入しない'],
  ['确认下单', '取消'],
  ['결제하기', '취소'],
  ['Pay $12.00', "Don't pay"],
  ['Yes, cancel it', 'No, keep it'],
  ['Her damit!', 'Abbrechen'],
  ['Checkout', 'Continue browsing'],
  ['Continue to payment', 'Continue to the store'],
  ['Continue', 'Back to checkout'],
  ['Complete order', 'Edit cart'],
  ['Jetzt kaufen', 'Weiter shoppen'],
  ['購入する', '買い物を続ける'],
])('%s approves and %s declines, in either order and beside a cross', (yes, no) => {
  expect(answersOf([yes, no])).toEqual([yes, no]);
  expect(answersOf(['×', no, yes])).toEqual([yes, no]);
});

test.each([
  [{ names: ['confirm'] }, { names: ['cancel'] }],
  [{ names: ['confirmBtn', 'no-underline'] }, { names: ['confirm-no', 'place-items-center'] }],
  [{ submits: true }, {}],
  [{}, { dismisses: true }],
])('without known words, %j approves and %j declines', (yes, no) => {
  const buttons = [
    { label: 'Ez', ...no },
    { label: 'Bai', ...yes },
  ];
  expect(answersOf(buttons)).toEqual(['Bai', 'Ez']);
});

test.each([
  [['Bai', 'Ez'], undefined, undefined],
  [['Buy once', 'Buy monthly', 'Cancel'], undefined, 'Cancel'],
  [['Cancel order', 'Keep order'], undefined, 'Keep order'],
  [['Order details', 'Close'], undefined, 'Close'],
  [['Order', 'Close'], 'Order', 'Close'],
  [['Bai', 'Continue reading'], undefined, undefined],
  [[{ label: 'Pay now', submits: true }, 'Pay later'], 'Pay now', undefined],
])('among %j, nothing is guessed', (buttons, yes, no) => {
  expect(answersOf(buttons)).toEqual([yes, no]);
});

test('outside a dialog, only a clear pair is a question', () => {
  expect(answersOf(['Oui', 'Non'], { isDialog: false })).toEqual(['Oui', 'Non']);
  expect(answersOf(['Buy again', 'Cancel order'], { isDialog: false })).toEqual([undefined, undefined]);
});

test('the config goes before the words, and a label may go on with an amount', () => {
  const labels = { approve: ['Bai', 'Cancel order'], decline: ['OK'] };
  expect(answersOf(['OK', 'Cancel order'], { labels })).toEqual(['Cancel order', 'OK']);
  expect(answersOf(['Bai (12,50 €)', 'Ez'], { labels })).toEqual(['Bai (12,50 €)', undefined]);
});

test('no button gives both answers', () => {
  const label = fc.constantFrom('Yes', 'No', 'Pay', 'Cancel order', 'Close', 'Bai', 'Ez', 'Pay later');
  const names = fc.subarray(['ok', 'cancel', 'wide']);
  const button = fc.record({ label, names, submits: fc.boolean(), dismisses: fc.boolean() });
  const holds = (buttons) => {
    const [yes, no] = answersOf(buttons);
    return yes === undefined || yes !== no;
  };
  fc.assert(fc.property(fc.uniqueArray(button, { selector: (one) => one.label }), holds), { seed: 1, numRuns: 1000 });
});
