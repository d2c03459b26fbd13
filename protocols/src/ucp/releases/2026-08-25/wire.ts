import { at, isObject, type JsonObject, objectAt, stringAt } from '../../../json.ts';
import { CAPABILITY } from '../../names.ts';
import type { UcpRequest } from '../../operations.ts';
import { edit, METHODS, redated } from '../edit.ts';
import { wantedAddresses } from './extensions.ts';

export const VERSION = '2026-08-25';
export const AP2 = 'dev.ucp.common.payment.ap2_mandate';

/** The folder that each page of the base release moved into. */
const FOLDERS: Readonly<Record<string, string>> = {
  checkout: 'shopping',
  cart: 'shopping',
  catalog: 'shopping',
  order: 'shopping',
  fulfillment: 'shopping/extensions',
  discount: 'shopping/extensions',
  'buyer-consent': 'shopping/extensions',
  'ap2-mandates': 'payment/extensions',
  'identity-linking': 'common',
};
const PAGE = /(?<=^https:\/\/ucp\.dev\/[^/]+\/specification\/)[^/]+/;

/** The base release's flags of consent, each with the purpose that it became. */
const PURPOSES = [
  { flag: 'analytics', name: 'dev.ucp.consent.analytics', description: 'Measuring how the shop is used' },
  { flag: 'preferences', name: 'dev.ucp.consent.preferences', description: 'Remembering your settings' },
  { flag: 'marketing', name: 'dev.ucp.consent.marketing', description: 'Sending you offers' },
  { flag: 'sale_of_data', name: 'dev.ucp.consent.sale_or_sharing', description: 'Passing your data to others' },
];

const CONSENT = ['buyer', 'consent'];
const DESTINATIONS = [...METHODS, 'destinations', '*'];
const OPTIONS = [...METHODS, 'groups', '*', 'options', '*'];

function withAp2Renamed(document: unknown): unknown {
  return edit(document, ['ucp', 'capabilities'], ({ [CAPABILITY.ap2]: entries, ...others }) => {
    const schema = `https://ucp.dev/${VERSION}/schemas/common/payment_ap2_mandate.json`;
    return entries
      ? { ...others, [AP2]: edit(entries, ['*'], (entry) => (entry.schema ? { ...entry, schema } : entry)) }
      : others;
  });
}

function fulfillmentConfig({
  allows_multi_destination: split,
  allows_method_combinations,
  ...rest
}: JsonObject): JsonObject {
  const methods = Object.keys(objectAt(split)).filter((method) => at(split, method));
  const multi_destination = split && methods.map((method) => ({ method }));
  return { multi_destination, method_combinations: allows_method_combinations, ...rest };
}

/** `signing_keys` stays: a platform on an older release checks a webhook against the profile at the well-known path. */
export function writeProfile(profile: JsonObject): JsonObject {
  const moved = edit(redated(profile, VERSION), ['ucp', 'capabilities', '*', '*'], (entry) => ({
    ...entry,
    spec: stringAt(entry, 'spec')?.replace(PAGE, (page) =>
      Object.hasOwn(FOLDERS, page) ? `${FOLDERS[page]}/${page}` : page,
    ),
  }));
  const configured = edit(moved, ['ucp', 'capabilities', CAPABILITY.fulfillment, '*', 'config'], fulfillmentConfig);
  return { ...objectAt(withAp2Renamed(configured)), keys: profile.signing_keys };
}

/** A purpose on which the buyer has said nothing is off, and that is the business's default. */
function purposesFor(flags: unknown): JsonObject {
  return Object.fromEntries(
    PURPOSES.map(({ flag, name, description }) => {
      const stated = at(flags, flag);
      return [name, { granted: stated ?? false, source: stated === undefined ? 'business' : 'platform', description }];
    }),
  );
}

function flagsFor(purposes: JsonObject): JsonObject {
  const stated = PURPOSES.filter(({ name }) => at(purposes, name, 'source') === 'platform');
  return Object.fromEntries(stated.map(({ flag, name }) => [flag, at(purposes, name, 'granted')]));
}

function statedChoice({ granted, source, segments }: JsonObject): JsonObject {
  return { granted, source, segments: edit(segments, ['*'], statedChoice) };
}

/**
 * The consent to send to a business that has advertised purposes: each of them as it stands, but for the buyer's
 * answers, which are by key or by flag [buyer-consent > Normative requirements]. Other consent is left as it is.
 */
export function confirmedConsent(advertised: unknown, answers: unknown): unknown {
  const hasPurposes = (consent: unknown): boolean => Object.values(objectAt(consent)).some(isObject);
  if (!isObject(answers) || hasPurposes(answers) || !hasPurposes(advertised)) return answers;
  function confirmed(choices: unknown, inherited?: unknown): JsonObject {
    const entries = Object.entries(objectAt(choices)).map(([key, choice]) => {
      const granted =
        at(answers, key) ?? at(answers, PURPOSES.find(({ name }) => name === key)?.flag ?? key) ?? inherited;
      // A segment overrules its purpose, so a refusal has to reach it. A consent does not grant more than was offered.
      const segments =
        at(choice, 'segments') && confirmed(at(choice, 'segments'), granted === false ? false : undefined);
      return [
        key,
        { ...statedChoice(objectAt(choice)), segments, ...(granted !== undefined && { granted, source: 'platform' }) },
      ];
    });
    return Object.fromEntries(entries);
  }
  return confirmed(advertised);
}

export function writeRequest({ operation, body }: UcpRequest): unknown {
  const request = operation === 'update_cart' ? edit(body, [], ({ id: _, ...rest }) => rest) : body;
  const routed = edit(request, METHODS, (method) => ({
    ...method,
    destinations: method.type === 'pickup' ? undefined : method.destinations,
    line_item_ids: operation === 'create_checkout' ? undefined : method.line_item_ids,
  }));
  return edit(routed, CONSENT, (consent) =>
    edit(Object.values(consent).some(isObject) ? consent : purposesFor(consent), ['*'], statedChoice),
  );
}

export function readRequest(body: unknown): unknown {
  const routed = edit(body, METHODS, (method) => ({
    ...method,
    destinations: method.type === 'shipping' ? wantedAddresses.parse(method.destinations) : undefined,
  }));
  return edit(
    edit(routed, DESTINATIONS, ({ type: _, ...rest }) => rest),
    CONSENT,
    flagsFor,
  );
}

export function writeAnswer(answer: unknown): unknown {
  const dated = withAp2Renamed(redated(answer, VERSION));
  const typed = edit(dated, DESTINATIONS, (place) => ({
    type: 'name' in place ? 'business_location' : 'shipping_address',
    ...place,
  }));
  const described = edit(typed, OPTIONS, (option) =>
    typeof option.description === 'string' ? { ...option, description: { plain: option.description } } : option,
  );
  if (at(answer, 'ucp', 'capabilities', CAPABILITY.consent) === undefined) return described;
  // A business lists every purpose that it knows, whether or not the buyer has answered [buyer-consent > Normative requirements].
  return {
    ...objectAt(described),
    buyer: { ...objectAt(answer, 'buyer'), consent: purposesFor(at(answer, ...CONSENT)) },
  };
}

export function readAnswer(answer: unknown): unknown {
  const plain = edit(answer, OPTIONS, (option) => ({
    ...option,
    description: stringAt(option, 'description', 'plain'),
  }));
  return edit(plain, CONSENT, flagsFor);
}
