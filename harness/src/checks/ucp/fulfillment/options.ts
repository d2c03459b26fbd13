import { at, listAt, stringAt } from '@seamline/protocols/json';
import { formatMoney } from '@seamline/protocols/money/currency';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { capabilitiesIn } from '@seamline/protocols/ucp/negotiate';
import { type Check, holds, OWN_RULE, quoted, ucp } from '../../../core/check/check.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { EVERY_RELEASE, onEachSince } from '../../on-each.ts';
import { answersTo } from '../../readings/business/calls.ts';
import { distinct, parts, sumOf, textAt, texts, totalsOf } from '../../readings/business/parts.ts';
import { platformOf } from '../../readings/ucp/negotiation.ts';
import { variantsIn } from '../checkout/measures.ts';

const checkouts = answersTo('checkout');

const offers = answersTo('checkout', 'catalog');

/** Whatever has options: a checkout's groups, and the methods of a catalog's variants. */
function choicesIn(resource: Located): Located[] {
  const listed = variantsIn(resource).flatMap((variant) => parts(variant, 'fulfillment', 'methods'));
  return [...parts(resource, 'fulfillment', 'methods', 'groups'), ...listed];
}

function currencyOf(resource: Located): string {
  return stringAt(resource.value, 'currency') ?? textAt(variantsIn(resource)[0]?.value, 'price', 'currency');
}

/** Whether a text has this amount beside a currency's sign or code, with or without its minor units. */
function statesPrice(text: string, amount: number, currency: string): boolean {
  const words = text.replaceAll(currency || '¤', '¤').matchAll(/\p{Sc}\s?(\d[\d.,]{0,15})|(\d[\d.,]{0,15})\s?\p{Sc}/gu);
  const price = formatMoney(amount, currency).replace(/[^\d.,]/g, '');
  const digits = (figure: string): number => Number(figure.replace(/[.,](?=\d{3}|$)/g, '').replace(',', '.'));
  return [...words].some(([, after, before]) => digits(after ?? before ?? '') === digits(price));
}

const oneGroup: Check = {
  id: 'ucp/one-group-per-method',
  level: 'error',
  rule: 'A fulfillment method has one group, unless the platform declares supports_multi_group.',
  source: ucp('fulfillment > Business Response Behavior'),
  advice: "Read the fulfillment config in the platform's profile, and merge the packages if it is silent.",
  judge: onEachSince(EVERY_RELEASE, checkouts, (call, trace) => {
    const { resource } = call;
    const methods = parts(resource, 'fulfillment', 'methods');
    const offered = methods.length > 0 ? listAt(capabilitiesIn(platformOf(trace, call)), CAPABILITY.fulfillment) : [];
    const single = offered.length > 0 && !offered.some((entry) => at(entry, 'config', 'supports_multi_group'));
    return (
      single &&
      methods.map((method) => {
        const count = parts(method, 'groups').length;
        return holds(
          count <= 1,
          inside(method, 'groups'),
          `A fulfillment method has ${count} groups, and the platform's profile does not set supports_multi_group. Expected one group.`,
        );
      })
    );
  }),
  faults: [
    faultIn(
      'ucp/fulfillment',
      'parcels-split',
      'The business splits an order into two groups for a platform that shows one.',
      {
        on: { operation: 'get_checkout' },
        response: [{ replace: /"groups":\[/, with: '$&{"id":"second","line_item_ids":[]},' }],
      },
    ),
  ],
};

const titlesDiffer: Check = {
  id: 'ucp/option-titles-distinct',
  level: 'error',
  rule: 'The options of a group, or of a method in the catalog, have different titles.',
  source: ucp('fulfillment > Business Responsibilities'),
  advice: 'A platform may show the title alone. Put the speed or the carrier into it.',
  judge: onEachSince(EVERY_RELEASE, offers, ({ resource }) =>
    choicesIn(resource).map((group) => distinct(parts(group, 'options', 'title'), 'options have the title')),
  ),
  faults: [
    faultIn('ucp/fulfillment', 'options-titled-alike', 'The business calls every shipping option "Shipping".', {
      response: [{ set: '$..options[*].title', to: 'Shipping' }],
    }),
  ],
};

const descriptionAdds: Check = {
  id: 'ucp/option-description-adds',
  level: 'error',
  rule: "An option's description is not its title again. To hold its price, or a title of several words, only warns.",
  source: ucp('fulfillment > Business Responsibilities'),
  advice: 'Say when it arrives or who carries it, or leave the description out.',
  judge: onEachSince(EVERY_RELEASE, offers, ({ resource }) =>
    choicesIn(resource)
      .flatMap((holder) => parts(holder, 'options'))
      .filter(({ value }) => at(value, 'description'))
      .map((option) => {
        const title = stringAt(option.value, 'title');
        const forms = [[], ['plain'], ['markdown'], ['html']].flatMap((form) => texts(option, 'description', ...form));
        const words = (text = ''): string => text.replace(/<[^<>]*>|[\s*_.]/g, '').toLowerCase();
        const repeats = forms.some((text) => words(text) === words(title));
        const amount = sumOf(totalsOf(option, 'total'));
        return (
          forms.some(Boolean) && [
            holds(
              !repeats,
              inside(option, 'description'),
              `The option ${quoted(title)} has its title for a description.`,
            ),
            !repeats &&
              holds(
                !/\S\s+\S/.test(title ?? '') || !forms.some((text) => words(text).includes(words(title))),
                inside(option, 'description'),
                `The description of ${quoted(title)} repeats that title.`,
                { level: 'warning' },
              ),
            // The same figure may stand there for another reason, such as the least that ships free.
            amount > 0 &&
              holds(
                !forms.some((text) => statesPrice(text, amount, currencyOf(resource))),
                inside(option, 'description'),
                `The description of ${quoted(title)} repeats its price.`,
                { level: 'warning' },
              ),
          ]
        );
      }),
  ),
  faults: [
    faultIn('ucp/fulfillment', 'description-repeats-title', 'The business describes a shipping option by its title.', {
      response: [{ set: '$..options[0].description', to: 'Standard shipping' }],
    }),
  ],
};

const WORDS = new Intl.Segmenter(undefined, { granularity: 'word' });

function hasFourWords(text: string): boolean {
  // To segment is slow, and only a text without spaces needs it.
  if (/[\p{L}\d](\S*\s+[\p{L}\d]){3}/u.test(text)) return true;
  return [...WORDS.segment(text)].filter(({ isWordLike }) => isWordLike).length >= 4;
}

const methodDescribed: Check = {
  id: 'ucp/available-method-described',
  level: 'warning',
  rule: 'The description of an available method is a sentence that says what, when and where, so it has four words or more. Some languages need fewer, so this only warns.',
  source: ucp('fulfillment > Business Responsibilities'),
  advice: 'Write it so that an assistant can say it as it is: "The kettle is ready at the Mill Street store today."',
  judge: onEachSince(EVERY_RELEASE, checkouts, ({ resource }) =>
    parts(resource, 'fulfillment', 'available_methods', 'description').map((description) => {
      const text = stringAt(description.value)?.slice(0, 200);
      return (
        text !== undefined &&
        holds(hasFourWords(text), description, `${quoted(text)} does not say what, when and where.`)
      );
    }),
  ),
  faults: [
    faultIn('ucp/fulfillment', 'method-named-only', 'The business describes an available method in one word.', {
      response: [{ set: '$.fulfillment.available_methods[0].description', to: 'Shipping' }],
    }),
  ],
};

const referencesResolve: Check = {
  id: 'ucp/fulfillment-ids-resolve',
  level: 'warning',
  rule: 'The line items, the destination and the option that a fulfillment names are in the checkout.',
  source: OWN_RULE,
  advice: 'Refer to lines by their id and not by that of the item, and clear a selection when its option goes.',
  judge: onEachSince(EVERY_RELEASE, checkouts, ({ resource }) => {
    const methods = parts(resource, 'fulfillment', 'methods');
    const lines = new Set(methods.length > 0 ? texts(resource, 'line_items', 'id') : []);
    return [...methods, ...methods.flatMap((method) => parts(method, 'groups'))].map((holder) => {
      const targets = {
        line_item_ids: lines,
        selected_destination_id: new Set(texts(holder, 'destinations', 'id')),
        selected_option_id: new Set(texts(holder, 'options', 'id')),
      };
      // A list that is left out altogether is optional, and says nothing.
      return Object.entries(targets).map(
        ([member, known]) =>
          known.size > 0 &&
          parts(holder, member).map((id) =>
            holds(
              known.has(textAt(id.value)),
              id,
              `${member} names ${quoted(id.value)}, which the checkout does not have.`,
            ),
          ),
      );
    });
  }),
  faults: [
    faultIn(
      'ucp/fulfillment',
      'fulfillment-names-items',
      'The business lists the ids of items where those of lines belong.',
      { on: { operation: 'get_checkout' }, response: [{ set: '$..line_item_ids[0]', to: 'matcha-whisk' }] },
    ),
  ],
};

export const OPTION_CHECKS: readonly Check[] = [
  oneGroup,
  titlesDiffer,
  descriptionAdds,
  methodDescribed,
  referencesResolve,
];
