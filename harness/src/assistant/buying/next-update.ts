import { at, isObject, type JsonObject, listAt, objectAt, sortedJson, stringAt } from '@seamline/protocols/json';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { capabilitiesIn } from '@seamline/protocols/ucp/negotiate';
import { shippingChoice, shipTo, unchangedUpdate } from '@seamline/protocols/ucp/request-form';
import { chosenOptions, errorPaths, type Goal, groupsOf, methodsOf } from '../goal.ts';

/** The checkout as it stands, with what its errors point at. */
interface Situation {
  checkout: unknown;
  goal: Goal;
  /** The path of each error that an update could mend, as a list of member names. */
  asked: string[][];
  given: readonly Given[];
}

/** An update that the buyer has made, with the checkout as it found it and as it left it. */
export interface Given {
  name: string;
  members: JsonObject;
  found: unknown;
  left: unknown;
}

/** Something that the buyer can supply. */
interface Supply {
  name: string;
  /** The member of a checkout at which an error asks for it. */
  member: string;
  /** It is due also on a checkout that calls itself ready, and no error has to ask for it. */
  unasked?: boolean;
  /** The members of the update, or nothing if the checkout leaves no occasion. */
  give(situation: Situation): JsonObject | undefined;
}

/** For a shop that wants more than the config gives. The number and the address are reserved for examples. */
const CONTACT = { first_name: 'Test', last_name: 'Buyer', phone_number: '+12025550143' };
const SIGNALS: JsonObject = { 'dev.ucp.buyer_ip': '192.0.2.1', 'dev.ucp.user_agent': 'Seamline' };
/** How often one thing is supplied to a checkout. */
const MOST_TRIES = 8;
const APRIL_PURPOSES = ['analytics', 'preferences', 'marketing', 'sale_of_data'];

/** The schema lets an answer list no capability, and then fulfillment is worth a try. */
function takesAddress(checkout: unknown): boolean {
  const active = Object.keys(capabilitiesIn(checkout));
  // Some shops leave fulfillment out of their capabilities, and still show it in the checkout.
  return active.length === 0 || active.includes(CAPABILITY.fulfillment) || at(checkout, 'fulfillment') !== undefined;
}

/** Some shops call a checkout ready before they know where it goes, and then refuse to complete it. */
export function needsPreparing(checkout: unknown): boolean {
  const status = at(checkout, 'status');
  const shown = at(checkout, 'fulfillment');
  const unaddressed = shown === null || (shown === undefined && CAPABILITY.fulfillment in capabilitiesIn(checkout));
  return status === 'incomplete' || (status === 'ready_for_complete' && unaddressed);
}

/** The first update of a checkout: who buys, and where to. A delivery that is settled stays, unless `anew`. */
export function firstUpdate(checkout: unknown, { buyer, address, consent }: Goal, anew: boolean): JsonObject {
  const ships = takesAddress(checkout) && (anew || chosenOptions(checkout).length === 0);
  return { buyer: { ...(consent && { consent }), ...buyer }, ...(ships && { fulfillment: shipTo(checkout, address) }) };
}

/** A shop may keep the address under an id of its own, and then none is selected. */
function destination({ checkout }: Situation): JsonObject | undefined {
  const open = (method: unknown): boolean =>
    !at(method, 'selected_destination_id') && listAt(method, 'destinations').length > 0;
  if (!methodsOf(checkout).some(open)) return undefined;
  const methods = methodsOf(unchangedUpdate(checkout)).map((method) =>
    open(method) ? { ...objectAt(method), selected_destination_id: at(method, 'destinations', 0, 'id') } : method,
  );
  return { fulfillment: { methods } };
}

/** The options that were chosen, and that the shop then dropped with an error, or named in one. */
function refusedOptions({ given }: Situation): string[] {
  return given.flatMap(({ members, left }) => {
    const errors = errorPaths(left).filter(([member]) => member === 'fulfillment');
    const named = errors.some((path) => path.includes('groups'));
    return chosenOptions(members).filter((id) => named || (errors.length > 0 && !chosenOptions(left).includes(id)));
  });
}

function option(situation: Situation): JsonObject | undefined {
  const { checkout, goal, asked } = situation;
  const groups = groupsOf(checkout);
  const open = groups.find((group) => !at(group, 'selected_option_id'));
  const faulted = asked.find((path) => path.includes('groups'));
  const group = open ?? (faulted && (groups[Number(faulted[faulted.indexOf('groups') + 1])] ?? groups[0]));
  const offered = listAt(group, 'options').flatMap((one) => stringAt(one, 'id') ?? []);
  const refused = [...refusedOptions(situation), at(group, 'selected_option_id')];
  const id = goal.option ?? offered.find((one) => !refused.includes(one)) ?? offered[0];
  const chosen = !open && chosenOptions(checkout).some((one) => one === id);
  return id === undefined || chosen ? undefined : shippingChoice(checkout, id);
}

/** The buyer answers each purpose that the shop advertises, or else those of 2026-04-08. */
function consent({ checkout, goal, asked }: Situation): JsonObject | undefined {
  const paths = asked.filter(([, member]) => member === 'consent');
  if (paths.length === 0) return undefined;
  const required = paths.flatMap(([, , purpose]) => purpose ?? []);
  const advertised = objectAt(checkout, 'buyer', 'consent');
  const described = Object.values(advertised).some(isObject);
  const choices = [...(described ? Object.keys(advertised) : APRIL_PURPOSES), ...required].map((purpose) => {
    return [purpose, goal.consent?.[purpose] ?? required.includes(purpose)];
  });
  return {
    buyer: { ...goal.buyer, ...objectAt(unchangedUpdate(checkout), 'buyer'), consent: Object.fromEntries(choices) },
  };
}

function fullBuyer({ checkout, goal }: Situation): JsonObject {
  return { buyer: { ...CONTACT, ...goal.buyer, ...objectAt(unchangedUpdate(checkout), 'buyer') } };
}

function fullAddress({ checkout, goal }: Situation): JsonObject {
  const { first_name, last_name, phone_number } = { ...CONTACT, ...goal.buyer };
  return { fulfillment: shipTo(checkout, { first_name, last_name, phone_number, ...goal.address }) };
}

function signals({ asked }: Situation): JsonObject | undefined {
  return asked.some(([member]) => member === 'signals') ? { signals: SIGNALS } : undefined;
}

/** The address can answer an error about where the buyer is, and none about the rest of the context. */
function context({ checkout, goal, asked }: Situation): JsonObject | undefined {
  const { address_country, address_region, postal_code } = goal.address;
  const place = { address_country, address_region, postal_code };
  const isAsked = asked.some(([member, part]) => member === 'context' && (part === undefined || part in place));
  return isAsked ? { context: { ...objectAt(unchangedUpdate(checkout), 'context'), ...place } } : undefined;
}

function selected({ instrument, address }: Goal, members: JsonObject, billed = false): JsonObject | undefined {
  const billing = billed && { billing_address: address };
  return instrument && { payment: { instruments: [{ ...billing, ...instrument, selected: true, ...members }] } };
}

/** A credential is the buyer's money, so it goes into an update only after their approval, once nothing less has done. */
const SUPPLIES: readonly Supply[] = [
  { name: 'destination', member: 'fulfillment', unasked: true, give: destination },
  { name: 'option', member: 'fulfillment', unasked: true, give: option },
  { name: 'consent', member: 'buyer', give: consent },
  { name: 'signals', member: 'signals', give: signals },
  { name: 'context', member: 'context', give: context },
  { name: 'instrument', member: 'payment', give: ({ goal }) => selected(goal, { credential: undefined }) },
  { name: 'contact', member: 'buyer', give: fullBuyer },
  { name: 'recipient', member: 'fulfillment', give: fullAddress },
  { name: 'credential', member: 'payment', give: ({ goal }) => (goal.approved ? selected(goal, {}, true) : undefined) },
];

/**
 * A supply is tried again once the checkout has changed for it: its member has other errors, or another update may have
 * undone a choice. Other differences say nothing, since some shops give new ids in every answer.
 */
function isSpent({ name, member, unasked }: Supply, members: JsonObject, { checkout, given }: Situation): boolean {
  const tries = given.filter((one) => one.name === name);
  const errorsIn = (one: unknown): string => sortedJson(errorPaths(one).filter(([first]) => first === member));
  if (tries.length >= MOST_TRIES) return true;
  if (!unasked) return tries.some(({ found }) => errorsIn(found) === errorsIn(checkout));
  const lately = given.slice(given.findLastIndex((one) => one.name !== name) + 1);
  return lately.some((one) => chosenOptions(members).every((id) => chosenOptions(one.members).includes(id)));
}

/**
 * The next thing to supply to an open checkout, if the buyer has anything left that it may want. An error without a
 * path may be about anything, and so may a checkout that is incomplete without an error or an Action.
 */
export function nextUpdate(
  checkout: unknown,
  goal: Goal,
  given: readonly Given[],
): { name: string; members: JsonObject; guessed: boolean } | undefined {
  const status = at(checkout, 'status');
  // On a checkout that is ready, an error about payment tells of a decline, which no update mends.
  const asked = errorPaths(checkout).filter(
    ([member = 'payment']) => status !== 'ready_for_complete' || member !== 'payment',
  );
  const unexplained =
    asked.some(({ length }) => length === 0) ||
    (status === 'incomplete' && asked.length === 0 && !at(checkout, 'actions'));
  const situation = { checkout, goal, asked, given };
  for (const supply of SUPPLIES) {
    const { name, member, unasked, give } = supply;
    const members = (unasked || unexplained || asked.some(([first]) => first === member)) && give(situation);
    if (members && !isSpent(supply, members, situation)) return { name, members, guessed: unexplained && !unasked };
  }
  return undefined;
}
