import { at, isObject, type JsonObject, listAt, objectAt, stringAt } from '@seamline/protocols/json';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { capabilitiesIn } from '@seamline/protocols/ucp/negotiate';
import { shippingChoice, shipTo, unchangedUpdate } from '@seamline/protocols/ucp/request-form';
import type { Goal } from '../goal.ts';
import { errorPaths } from '../goal.ts';

/** The checkout as it stands, with what its errors point at. */
interface Situation {
  checkout: unknown;
  goal: Goal;
  /** The path of each error that an update could mend, as a list of member names. */
  asked: string[][];
}

/** Something that the buyer can supply. Each is tried once on a checkout. */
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
const APRIL_PURPOSES = ['analytics', 'preferences', 'marketing', 'sale_of_data'];

function methodsOf(checkout: unknown): unknown[] {
  return listAt(checkout, 'fulfillment', 'methods');
}

/** The schema lets an answer list no capability, and then fulfillment is worth a try. */
function takesAddress(checkout: unknown): boolean {
  const active = Object.keys(capabilitiesIn(checkout));
  // So it is where a shop lists its capabilities wrongly, and shows the member all the same.
  return active.length === 0 || active.includes(CAPABILITY.fulfillment) || at(checkout, 'fulfillment') !== undefined;
}

function chosenOption(checkout: unknown): unknown {
  return at(methodsOf(checkout)[0], 'groups', 0, 'selected_option_id');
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
  const ships = takesAddress(checkout) && (anew || !chosenOption(checkout));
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

function option({ checkout, goal }: Situation): JsonObject | undefined {
  const groups = methodsOf(checkout).flatMap((method) => listAt(method, 'groups'));
  const open = groups.find((group) => !at(group, 'selected_option_id'));
  const id = goal.option ?? stringAt(open, 'options', 0, 'id');
  const chosen = !open && groups.some((group) => at(group, 'selected_option_id') === id);
  return id === undefined || chosen ? undefined : shippingChoice(checkout, id);
}

/** A shop that advertises its purposes gets each of them back, as 2026-08-25 requires. */
function consent({ checkout, goal, asked }: Situation): JsonObject | undefined {
  const paths = asked.filter(([, member]) => member === 'consent');
  if (paths.length === 0) return undefined;
  const required = paths.flatMap(([, , purpose]) => purpose ?? []);
  const advertised = objectAt(checkout, 'buyer', 'consent');
  const described = Object.values(advertised).some(isObject);
  const choices = [...(described ? Object.keys(advertised) : APRIL_PURPOSES), ...required].map((purpose) => {
    const granted = goal.consent?.[purpose] ?? required.includes(purpose);
    return [purpose, described ? { granted, source: 'platform' } : granted];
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
  { name: 'instrument', member: 'payment', give: ({ goal }) => selected(goal, { credential: undefined }) },
  { name: 'contact', member: 'buyer', give: fullBuyer },
  { name: 'recipient', member: 'fulfillment', give: fullAddress },
  { name: 'destination again', member: 'fulfillment', give: destination },
  { name: 'option again', member: 'fulfillment', give: option },
  { name: 'credential', member: 'payment', give: ({ goal }) => (goal.approved ? selected(goal, {}, true) : undefined) },
];

/**
 * The next thing to supply to an open checkout, if the buyer has anything left that it may want. An error without a
 * path may be about anything, and so may a checkout that is incomplete without an error.
 */
export function nextUpdate(
  checkout: unknown,
  goal: Goal,
  tried: ReadonlySet<string>,
): { name: string; members: JsonObject; guessed: boolean } | undefined {
  const asked = errorPaths(checkout);
  const status = at(checkout, 'status');
  const unexplained = asked.some(({ length }) => length === 0) || (status === 'incomplete' && asked.length === 0);
  for (const { name, member, unasked, give } of SUPPLIES) {
    const wanted = status !== 'ready_for_complete' && (unexplained || asked.some(([first]) => first === member));
    const members = !tried.has(name) && (unasked || wanted) && give({ checkout, goal, asked });
    if (members) return { name, members, guessed: unexplained && !unasked };
  }
  return undefined;
}
