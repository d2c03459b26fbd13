import type { Topic } from './sentences.ts';

/** Each entry matches where a word begins. The languages are English, German, French, Spanish, Italian, Portuguese and Dutch. */
function words(...lists: string[]): RegExp {
  return new RegExp(`(?<!\\p{L})(?:${lists.join('|')})`, 'iu');
}

export const TOPICS: Record<Topic, RegExp> = {
  items: words(
    'how many|quantit|number of|items?\\b|products?\\b|sku|which one|(like|want|wish) to (buy|order)|looking for',
    'wie ?viel|anzahl|menge|artikel|produ[ki]t|combien|cuánt[oa]s|cantidad|quant[ieo]s?\\b|hoeveel|aantal',
  ),
  name: words("(sur)?name\\b|who is|who's|who am|recipient|(vor|nach)name|nom\\b|nombre|nome\\b|naam"),
  email: words('e-?mail|receipt|courriel|correo'),
  phone: words('(tele)?phone|mobile|t[eé]l[eé](fon|phon|foon)'),
  address: words(
    'where|(?<!mail[ -])(address|adres)|destination|street|city|town|post(al)? ?code|zip|country|(ship|deliver|send)\\w* (it |them )?to\\b',
    'wohin|lieferadresse|anschrift|où\\b|dónde|dirección|dove|indirizzo|endereço|waar\\b',
  ),
  option: words(
    '(shipping|delivery|postage) (option|method|speed|service|choice|type)|which (shipping|delivery|option)|how (fast|quick|soon)',
    'how (\\w+ ){1,5}(ship|deliver|sen[dt])|standard|express|versandart|mode de livraison|método de envío|verzendmethode',
  ),
  code: words('coupon|voucher|promo|discount code|gutschein|rabattcode|cupón|cupom|kortingscode'),
  payment: words(
    'payment (method|detail|instrument|data)|how (\\w+ ){1,5}pay|which card|zahlungs(art|mittel)|moyen de paiement',
  ),
};

/** The question is an open one, to which yes is no answer. */
export const OPEN = words(
  '(what|which|where|who|whom|whose|how(?! (does|is) (that|this)))\\b|(give|tell|send) me|provide|i (still |also )?need|may i (have|ask)',
  '(was|wie|wo|wer|wohin|welche\\w*|quel\\w*|combien|où|qué|cuál\\w*|cuánt\\w*|dónde|qual\\w*|dove|welke?|hoeveel)(?!\\p{L})',
);

/** The agent wants to hear yes or no about what it has said. */
export const CONFIRMING = words(
  'correct|right\\b|confirm|ok(ay)?\\b|proceed|go ahead|continue|sure\\b|agree|(shall|should|may|can) (i|we)\\b|want me to|like me to|sounds? |looks? |all good|is that|did (i|you)|yes\\b|ready',
  'richtig|stimmt|korrekt|bestätig|soll ich|einverstanden|exact|d.accord|de acuerdo|conferm|giusto|certo|klopt|akkoord',
);

/** The agent offers something beside what was asked for. */
export const OFFERING = words(
  'also\\b|as well|too\\b|add(ing)? (a|an|some)\\b|(anything|something) else|would you like|do you want|interested|how about|gift|newsletter|upgrade',
  'möchten sie|außerdem|voulez-vous|souhaitez|desea|quiere|deseja|vuole|wilt u',
);

/** A yes would spend the buyer's money. */
export const PAYING = words(
  'place (the|your|this) order|charge|pay\\b|complete (the|your) (purchase|order|checkout)|finali[sz]e',
  'bezahl|zahlungspflichtig|payer|pagar|betalen',
);

export const NUMBERS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');
