import type { Topic } from './sentences.ts';

/** Each entry matches where a word begins. The languages are English, German, French, Spanish, Italian, Portuguese, Dutch and Swedish. */
function words(...lists: string[]): RegExp {
  return new RegExp(`(?<!\\p{L})(?:${lists.join('|')})`, 'iu');
}

export const TOPICS: Record<Topic, RegExp> = {
  items: words(
    'how many|quantit|number of|items?\\b|products?\\b|sku|which one|(like|want|wish) to (buy|order)|looking for',
    'wie ?viel|anzahl|menge|artikel|produ[ki]t|combien|cuánt[oa]s|cantidad|quant[ieo]s?\\b|hoeveel|aantal|hur många|antal',
  ),
  name: words("(sur)?name\\b|who is|who's|who am|recipient|(vor|nach)name|nom\\b|nombre|nome\\b|naam|namn"),
  email: words('e-?mail|receipt|courriel|correo|e-post|mejl'),
  phone: words('(tele)?phone|mobile|t[eé]l[eé](fon|phon|foon)'),
  address: words(
    'where|(?<!mail[ -])(address|adres)|destination|street|city|town|post(al)? ?code|zip|country|(ship|deliver|send)\\w* (it |them )?to\\b',
    'wohin|lieferadresse|anschrift|où\\b|dónde|dirección|dove|indirizzo|endereço|waar\\b|vart\\b|leveransadress',
  ),
  option: words(
    '(shipping|delivery|postage) (option|method|speed|service|choice|type)|which (shipping|delivery|option)|how (fast|quick|soon)',
    'how (\\w+ ){1,5}(ship|deliver|sen[dt])|standard|express|versandart|mode de livraison|método de envío|verzendmethode|(leverans|frakt)sätt',
  ),
  code: words('coupon|voucher|promo|discount code|gutschein|rabattcode|cupón|cupom|kortingscode|rabattkod'),
  payment: words(
    'payment (method|detail|instrument|data)|how (\\w+ ){1,5}pay|which card|zahlungs(art|mittel)|moyen de paiement',
  ),
};

/** The question is an open one, to which yes is no answer. */
export const OPEN = words(
  '(what|which|where|who|whom|whose|how(?! (does|is) (that|this)))\\b|(give|tell|send) me|provide|i (still |also )?need|may i (have|ask)',
  '(was|wie|wo|wer|wohin|welche\\w*|quel\\w*|combien|où|qué|cuál\\w*|cuánt\\w*|dónde|qual\\w*|dove|welke?|hoeveel|vad|vart|hur|vilk(a|en|et))(?!\\p{L})',
);

/** The agent wants to hear yes or no about what it has said. */
export const CONFIRMING = words(
  'correct|right\\b|confirm|ok(ay)?\\b|proceed|go ahead|continue|sure\\b|agree|(shall|should|may|can) (i|we)\\b|want me to|like me to|sounds? |looks? |all good|is that|did (i|you)|yes\\b|ready',
  'richtig|stimmt|korrekt|bestätig|soll ich|einverstanden|exact|d.accord|de acuerdo|conferm|giusto|certo|klopt|akkoord|stämmer|bekräfta',
);

/** The agent offers something beside what was asked for. */
export const OFFERING = words(
  'also\\b|as well|too\\b|add(ing)? (a|an|some)\\b|(anything|something) else|would you like|do you want|interested|how about|gift|newsletter|upgrade',
  'möchten sie|außerdem|voulez-vous|souhaitez|desea|quiere|deseja|vuole|wilt u|vill du (ha|lägga till)',
);

/** The agent asks what the buyer has come for, in words that would otherwise offer something. */
export const ASKING_WISH = words(
  '(what|was|que|qué|cosa|wat|vad) (would you like|do you want|möchten sie|voulez-vous|souhaitez-vous|desea|quiere|deseja|vuole|wilt u|vill du ha)( to do| tun| faire| hacer| fazer| fare| doen)?( today)? ?[?？]',
);

/** A yes would spend the buyer's money. */
export const PAYING = words(
  '(place|submit|complete|finish) ((the|your|this) (purchase|order|checkout)|it\\b)|charge|pay\\b|finali[sz]e',
  'bezahl|zahlungspflichtig|payer|pagar|betalen|betala',
);

/** Something that the buyer would be signed up for or charged for. */
export const EXTRAS = words(
  'subscri|newsletter|mailing|marketing|member|loyalty|club|trial|enrol|sign(ed|ing)? (you )?up|(create|open)\\w* (an|your) account',
  'recurring|renew|(week|month|year)ly|annual|(each|every|per) (\\d+ )?(day|week|month|year)|insurance|warranty|protection',
  'donat|tip\\b|gift|upgrade|abo\\b|abonn|monatlich|suscrip|mensu[ae]l|prenumer|nyhetsbrev',
  'geschenk|cadeau|regalo|presentinslag|para presente',
);

/** What any purchase involves, each with the buyer's word on it. */
export const FORMALITIES: [RegExp, string][] = [
  [words('guest|gast\\b'), 'I will check out as a guest.'],
  [words('terms\\b|agb\\b'), 'I accept the terms of sale.'],
  [words('billing|rechnungsadresse'), 'My billing address is my shipping address.'],
];

/** The words with which an order can be read back, and which add nothing to it. Any other word may be a catch. */
export const NEUTRAL: ReadonlySet<string> = new Set(
  `a an the this that these those it its them they there here i me my we us our you your yours s d m ll re ve am is are was
  be been being do does did have has had will would shall should can could may let to of for at in on by with as from via
  into about up out back down and so then now just only all both each per if before please yes ok okay alright right
  correct correctly sure fine good great perfect lovely excellent wonderful happy ready set well thanks thank sorry oops
  mistake hi hello got get understood understand heard hear noted note read check checking double confirm confirming
  confirmed confirmation agree accept approve authorize authorise proceed continue go goes going ahead sound sounds look
  looks like want wanted wish need mean meant said asked chose chosen choice selected picked make makes come comes found
  see use using put add added adding everything still last final step summary recap review details order ordering ordered
  purchase buy buying cart basket checkout item items product unit units piece pieces quantity qty x total subtotal price
  priced cost costs amount tax taxes vat including includes included plus free pay paying payment charge charged card
  place placing submit complete finish finalize finalise ship ships shipped shipping send sent sending deliver delivered
  delivering delivery arrive arrives arriving arrival estimated expected within option method address street city state
  country postcode email e mail receipt name phone number recipient stock available guest terms conditions sale service
  billing same
  ist das die der sie ich soll also an nach stück richtig stimmt korrekt einverstanden
  c est ce bien exact accord es correcto de acuerdo è giusto corretto está certo klopt dat akkoord stämmer det st`.split(
    /\s+/,
  ),
);

export const NUMBERS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');
