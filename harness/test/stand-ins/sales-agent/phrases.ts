/** Ways to say each thing. `{}` stands for the detail. */
export const PHRASES = {
  opener: ['', '', 'Thanks. ', 'Got it. ', 'Lovely! ', 'All right. '],
  puzzled: ["Sorry, I didn't catch that. ", "I'm afraid I don't follow. ", 'Pardon? '],
  wordsOnly: ['I only understand plain sentences. ', 'Please put that in words. '],
  sorry: ['My mistake. ', 'Sorry about that. ', 'Oops. '],

  items: ['What would you like to buy?', 'Which product can I get you?', 'Tell me what you are after.'],
  quantity: ['How many of {} would you like?', 'What quantity of {} do you need?'],
  email: [
    'What is your email address?',
    'Which e-mail should the receipt go to?',
    'I still need an email for the confirmation.',
  ],
  name: ['What is your full name?', 'Whose name should I put on the order?', 'May I have your first and last name?'],
  address: ['Where should we send it?', 'What is the delivery address?', 'Please give me your shipping address.'],
  street_address: ['What is the street and house number?', 'Which street should it go to?'],
  address_locality: ['Which city is that in?', 'And the town?'],
  address_region: ['Which state or province?', 'What state is that in?'],
  postal_code: ['What is the postcode?', 'I need the ZIP or postal code too.'],
  address_country: ['Which country are we shipping to?', 'And the country?'],
  option: ['How should we ship it: {}?', 'We offer {}. Which do you prefer?', 'Please pick a delivery option: {}.'],
  payment: [
    'That comes to {}. How would you like to pay?',
    'Your total is {}. Please send your payment details.',
    'All that is left is the payment of {}.',
  ],

  'check items': ['Just to check: {}. Is that right?', 'So you want {}, correct?', 'I have noted {}. Shall I go on?'],
  'check email': ['I have your email as {}. Is that correct?', 'The receipt goes to {}, right?'],
  'check address': [
    'Shipping to {}. Did I get that right?',
    'Let me read that back: {}. OK?',
    'Is {} the right address?',
  ],
  'check option': ['You chose {}, yes?', 'So delivery is by {}. Can you confirm?'],
  'check order': [
    'The total is {}. Shall I place the order?',
    'I am about to charge {} to your card. Do you confirm?',
    'Last step: {} in all. Go ahead?',
  ],

  placed: ['Done! Your order number is {}.', 'Thank you, order {} is on its way.', 'I have placed order {}.'],
  canceled: ['I have cancelled that.', 'Very well, nothing has been ordered.'],
  trouble: ['The shop says: {}', 'That did not work: {}'],
};
