import { at, listAt, numberAt, stringAt } from '@seamline/protocols/json';
import { type Check, holds, OWN_RULE, quoted, ucp } from '../../../core/check/check.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { onEach } from '../../on-each.ts';
import { answersTo } from '../../readings/business/calls.ts';
import { money } from '../../readings/business/money.ts';
import { parts, texts } from '../../readings/business/parts.ts';
import { productsIn } from './lookup.ts';

const details = answersTo('get_product');

const variantFirst: Check = {
  id: 'ucp/requested-variant-first',
  level: 'error',
  rule: 'When get_product is given the id of a variant, that variant comes first.',
  source: ucp('catalog/lookup > Resolution Behavior'),
  advice: 'Platforms show and buy the first variant. The id decides, whatever `selected` says.',
  judge: onEach(details, ({ request, resource }) => {
    const id = stringAt(request?.value, 'id') ?? '';
    const ids = texts(resource, 'product', 'variants', 'id');
    return (
      ids.includes(id) &&
      holds(
        ids[0] === id,
        inside(resource, 'product', 'variants', 0),
        `${quoted(id)} was asked for, and ${quoted(ids[0])} comes first.`,
      )
    );
  }),
  faults: [
    faultIn(
      'ucp/catalog-product',
      'requested-variant-buried',
      'The business puts another variant before the one that was asked for.',
      {
        on: { operation: 'get_product' },
        response: [
          {
            replace: /"variants":\[/,
            with: '$&{"id":"other","title":"Other","description":{"plain":"Other"},"price":{"amount":1400,"currency":"USD"}},',
          },
        ],
      },
    ),
  ],
};

function choicesOf(holder: Located, member: string): [name: unknown, label: unknown][] {
  return parts(holder, member).map(({ value }) => [at(value, 'name'), at(value, 'label')]);
}

const selectedGiven: Check = {
  id: 'ucp/product-selection-stated',
  level: 'error',
  rule: 'get_product states the effective selection of a product that has options.',
  source: ucp('catalog/lookup > Output: Effective Selections'),
  advice: "Set product.selected to the featured variant's options, or to what is left of the request's.",
  judge: onEach(details, ({ request, resource }) => {
    const selected = inside(resource, 'product', 'selected');
    const configurable = parts(resource, 'product', 'options').some((option) => parts(option, 'values').length > 1);
    // Only selections that the request brought can all have been relaxed.
    const empty = listAt(selected.value).length === 0 && !at(request?.value, 'selected');
    return (
      configurable &&
      holds(
        Array.isArray(selected.value) && !empty,
        selected,
        'The product has options, and `selected` names no choice among them.',
      )
    );
  }),
  faults: [
    faultIn('ucp/catalog-product', 'selection-unstated', 'The business does not say which options are selected.', {
      response: [{ remove: '$.product.selected' }],
    }),
  ],
};

const variantsMatch: Check = {
  id: 'ucp/featured-variant-is-selected',
  level: 'warning',
  rule: 'The featured variant of get_product has the options in product.selected. If that variant was asked for by its id, a difference is an error.',
  source: ucp('catalog/lookup > Resolution Behavior'),
  advice:
    'Put the variant that has the selected options first. A platform shows the selection and buys the first variant, so the two have to agree.',
  judge: onEach(details, ({ request, resource }) => {
    const selected = choicesOf(inside(resource, 'product'), 'selected');
    return (
      selected.length > 0 &&
      parts(resource, 'product', 'variants')
        .slice(0, 1)
        .map((variant) => {
          const own = new Map(choicesOf(variant, 'options'));
          const differs = selected.find(([name, label]) => own.has(name) && own.get(name) !== label);
          return holds(
            !differs,
            variant,
            `product.selected has ${quoted(differs?.[1])}, and for the same option the first variant has ${quoted(own.get(differs?.[0]))}.`,
            { level: at(variant.value, 'id') === at(request?.value, 'id') ? 'error' : 'warning' },
          );
        })
    );
  }),
  faults: [
    faultIn(
      'ucp/catalog-product',
      'selection-of-other-variant',
      'The business states a selection that its featured variant does not have.',
      { on: { operation: 'get_product', nth: 2 }, response: [{ set: '$.product.selected[0].label', to: 'Other' }] },
    ),
  ],
};

const availabilityGiven: Check = {
  id: 'ucp/option-availability-stated',
  level: 'warning',
  rule: 'In get_product, each option value says whether it is available.',
  source: ucp('catalog/lookup > Output: Availability Signals'),
  advice: 'Set available and exists on each value, given the rest of the selection.',
  judge: onEach(details, ({ resource }) =>
    parts(resource, 'product', 'options', 'values').map((choice) =>
      holds(
        (at(choice.value, 'available') ?? at(choice.value, 'exists')) !== undefined,
        choice,
        `The option value ${quoted(at(choice.value, 'label'))} has neither available nor exists.`,
      ),
    ),
  ),
  faults: [
    faultIn(
      'ucp/catalog-product',
      'option-availability-unstated',
      'The business does not say which option values can be had.',
      { response: [{ remove: "$.product.options[*].values[*]['available','exists']" }] },
    ),
  ],
};

const withinRange: Check = {
  id: 'ucp/price-within-range',
  level: 'warning',
  rule: "The price of each variant lies within its product's price_range.",
  source: OWN_RULE,
  advice: "Work price_range out from the product's variants, in the same currency and after the same reductions.",
  judge: onEach(answersTo('catalog'), ({ resource }) =>
    productsIn(resource).map((product) => {
      const [min = 0, max = Number.POSITIVE_INFINITY] = ['min', 'max'].map((bound) =>
        numberAt(product.value, 'price_range', bound, 'amount'),
      );
      return parts(product, 'variants', 'price', 'amount').map(
        (price) =>
          typeof price.value === 'number' &&
          holds(
            price.value >= min && price.value <= max,
            price,
            `A variant costs ${money(price, price.value)}, which is outside its product's price_range of ${money(price, min)} to ${max === Number.POSITIVE_INFINITY ? 'any price' : money(price, max)}.`,
          ),
      );
    }),
  ),
  faults: [
    faultIn(
      'ucp/catalog-product',
      'price-range-too-low',
      "The business advertises a range below its variants' prices.",
      { response: [{ set: '$..price_range.*.amount', to: 1 }] },
    ),
  ],
};

/** A measure counts steps of 10^-scale of its unit [catalog > Distinction from unit price]. */
function sizeOf(measure: unknown): number {
  return (numberAt(measure, 'value') ?? 0) / 10 ** (numberAt(measure, 'scale') ?? 0);
}

const FLOAT_ERROR = 1e-6;

const unitPrice: Check = {
  id: 'ucp/unit-price-computed',
  level: 'error',
  rule: "A unit price is the variant's price, scaled from its measure to the reference.",
  source: ucp('catalog > Variant'),
  advice: 'Work it out from the price that you send: price ÷ measure × reference. Many markets require it by law.',
  judge: onEach(answersTo('catalog'), ({ resource }) =>
    productsIn(resource)
      .flatMap((product) => parts(product, 'variants'))
      .map((variant) => {
        const unit = inside(variant, 'unit_price');
        const [price = 0, stated] = [numberAt(variant.value, 'price', 'amount'), numberAt(unit.value, 'amount')];
        const [measure, reference] = ['measure', 'reference'].map((one) => sizeOf(at(unit.value, one)));
        // Between two units the formula would need a conversion, which the spec does not give.
        const comparable = at(unit.value, 'measure', 'unit') === at(unit.value, 'reference', 'unit');
        if (stated === undefined || !measure || !reference || !comparable) return undefined;
        const exact = (price / measure) * reference;
        return holds(
          Math.abs(stated - exact) < 1 - FLOAT_ERROR,
          inside(unit, 'amount'),
          `The unit price is stated as ${money(unit, stated)}. From the price and the measure, it works out at ${money(unit, Math.round(exact))}.`,
        );
      }),
  ),
  faults: [
    faultIn('ucp/catalog-pages', 'unit-price-stale', "The business's unit price belongs to an earlier price.", {
      response: [{ raise: '$..unit_price.amount', by: -100 }],
    }),
  ],
};

export const PRODUCT_CHECKS: readonly Check[] = [
  variantFirst,
  selectedGiven,
  variantsMatch,
  availabilityGiven,
  withinRange,
  unitPrice,
];
