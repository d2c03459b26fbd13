import { at, isObject, objectAt, sortedJson } from '@seamline/protocols/json';
import { authorityFlaw } from '@seamline/protocols/ucp/authority';
import { activeFor, capabilitiesIn } from '@seamline/protocols/ucp/negotiate';
import { OPERATIONS } from '@seamline/protocols/ucp/operations';
import { AUGUST_25 } from '@seamline/protocols/ucp/releases/2026-08-25/index';
import { type Check, fail, holds, quoted, ucp, type Verdict } from '../../../core/check/check.ts';
import { extended } from '../../../core/extended.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { AUGUST, onEachSince } from '../../on-each.ts';
import { answersTo, type BusinessCall, type CallWithResource, callsOf } from '../../readings/business/calls.ts';
import { isRecoverable, newErrors, pointsInto, subjectsOf } from '../../readings/business/changes.ts';
import { heldOf } from '../../readings/business/drafts.ts';
import { distinct, messagesOf, parts, statusOf, textAt, texts } from '../../readings/business/parts.ts';
import { toldWithWords } from '../../readings/business/refusal.ts';
import { isAccepted } from '../../readings/business/sound.ts';
import { activeVendorExtensions, fileAt } from '../vendor/extensions.ts';
import { mayName } from '../vendor/form.ts';
import { isSanctioned } from './namespaces.ts';

const SOURCE = ucp('overview > Actions');
const offers = answersTo('checkout', 'cart', 'catalog');

type Action = Located & { type: string; id: string };

function actionsIn(resource: Located | undefined): Action[] {
  if (!resource) return [];
  const map = inside(resource, 'actions');
  return Object.keys(objectAt(map.value)).flatMap((type) =>
    parts(map, type).map((one) => ({ ...one, type, id: textAt(one.value, 'id') })),
  );
}

/** Each answer with its Actions, those that its caller was last shown, and the ids that have left its resource. */
const histories = view((trace: Trace) => {
  const ended = new Map<string, readonly string[]>();
  return offers(trace).map((call) => {
    const { operation, profileUrl, resource, before } = call;
    const key = `${OPERATIONS[operation].resource} ${profileUrl} ${textAt(resource.value, 'id')}`;
    const follows = before !== undefined && before.profileUrl === profileUrl;
    const [actions, last] = [actionsIn(resource), follows ? actionsIn(before.resource) : []];
    const [gone, left] = [ended.get(key) ?? [], last.filter(({ id }) => !actions.some((one) => one.id === id))];
    if (left.length > 0) ended.set(key, [...gone, ...left.map(({ id }) => id)]);
    return extended(call, { actions, last, left, gone: follows ? gone : [] });
  });
});

const idsStable: Check = {
  id: 'ucp/action-ids-stable',
  level: 'error',
  rule: 'From 2026-08-25, an Action has an id of its own, keeps it and its type while it is outstanding, and never comes back. A new id for the same config only warns.',
  source: SOURCE,
  advice:
    'Store each Action with its id, and list all that are outstanding in every answer. A platform runs each new id, and no id twice.',
  judge: onEachSince(AUGUST, histories, ({ actions, last, left, gone }) => [
    distinct(
      actions.flatMap((action) => parts(action, 'id')),
      'Actions have the id',
    ),
    actions.map((action) => {
      const { id, type, value } = action;
      const [place, same] = [inside(action, 'id'), last.find((one) => one.id === id)];
      if (gone.includes(id)) return fail(place, `The Action ${quoted(id)} had left this resource, and is back.`);
      if (same) return holds(same.type === type, place, `The Action ${quoted(id)} was of the type ${same.type}.`);
      const config = sortedJson(at(value, 'config'));
      const twin = left.find((one) => one.type === type && sortedJson(at(one.value, 'config')) === config);
      const message = `The Action ${quoted(twin?.id)} is now called ${quoted(id)}, with the same config.`;
      return holds(!twin, place, message, { level: 'warning', cause: 'renamed' });
    }),
  ]),
  faults: [
    faultIn('ucp/actions', 'action-left-out', 'The business leaves an outstanding Action out of a read.', {
      on: { operation: 'get_checkout', nth: 1 },
      response: [{ remove: '$.actions' }, { remove: "$.messages[?@.type=='info']" }],
    }),
  ],
};

const onlyWhilePending: Check = {
  id: 'ucp/actions-only-while-pending',
  level: 'error',
  rule: 'From 2026-08-25, an answer has the member actions only while one is outstanding, and so never on a checkout that is ready, completed or canceled.',
  source: SOURCE,
  advice: 'Keep the checkout incomplete until its Actions are done, and then leave the member out.',
  judge: onEachSince(AUGUST, offers, ({ resource }) => {
    const [map, status = ''] = [inside(resource, 'actions'), statusOf(resource)];
    if (!isObject(map.value)) return undefined;
    if (Object.keys(map.value).length === 0) return fail(map, 'actions is empty. It has to be left out.');
    const settled = ['ready_for_complete', 'completed', 'canceled'].includes(status);
    return holds(!settled, map, `The checkout is ${status}, and has an outstanding Action.`);
  }),
  faults: [
    faultIn('ucp/actions', 'actions-empty', 'The business sends an empty map where no Action is outstanding.', {
      on: { operation: 'cancel_checkout' },
      response: [{ merge: '$', with: { actions: {} } }],
    }),
  ],
};

const BANK_STEP = /^dev\.ucp\.common\.payment\.(device_data_collection|three_ds_challenge)$/;

/** An extension declares types only within its author's domain, and its schema names each of them. */
function mayDeclare(name: string, type: string, call: CallWithResource, trace: Trace): boolean {
  if (BANK_STEP.test(type)) return name === 'dev.ucp.common.payment.authentication';
  // No other extension of the release declares a type. One that a later amendment brings may.
  if (isSanctioned(name, AUGUST_25)) return false;
  const domain = `${name.split('.', 2).join('.')}.`;
  if (!`${type}.`.startsWith(domain) || name === OPERATIONS[call.operation].capability) return false;
  const url = activeVendorExtensions(trace, call).find((one) => one.name === name)?.schema;
  if (url && !authorityFlaw(name, url) && authorityFlaw(type, url)) return false;
  const file = url && fileAt(trace, url);
  return !file || mayName(file, type);
}

const typeNegotiated: Check = {
  id: 'ucp/action-type-negotiated',
  level: 'error',
  rule: "From 2026-08-25, an Action's type belongs to an extension that is active for the operation.",
  source: SOURCE,
  advice:
    'Leave the Action out for this platform, and escalate to continue_url. A platform cannot do work whose extension it has not offered.',
  judge: onEachSince(AUGUST, offers, (call, trace) => {
    const { resource, agreed, operation } = call;
    return Object.keys(objectAt(resource.value, 'actions')).map((type) => {
      const active = agreed
        ? [...activeFor(OPERATIONS[operation].capability, agreed.capabilities).keys()]
        : Object.keys(capabilitiesIn(resource.value));
      const message = `The answer has an Action of the type ${quoted(type)}, which no active extension declares.`;
      const declared = active.some((name) => mayDeclare(name, type, call, trace));
      return active.length > 0 && holds(declared, inside(resource, 'actions', type), message, { cause: type });
    });
  }),
  faults: [
    faultIn('ucp/actions', 'action-not-negotiated', "The business asks for work of another vendor's extension.", {
      on: { operation: 'get_checkout', nth: 1 },
      response: [{ merge: '$.actions', with: { 'com.example.captcha': [{ id: 'captcha' }] } }],
    }),
  ],
};

function selectsOneAction(error: Located, resource: Located): Verdict {
  const subjects = subjectsOf(error, resource);
  if (subjects.length !== 1 || subjects[0]?.path.length !== 3)
    return fail(inside(error, 'path'), `The path ${quoted(at(error.value, 'path'))} does not select one Action.`);
  const severity = inside(error, 'severity');
  const message = `The error about an Action has severity ${quoted(severity.value)}. Expected "recoverable".`;
  return holds(isRecoverable(error), severity, message);
}

const ABOUT_ACTION = /(^|_)action|verif|authenticat|challenge|3ds|three_ds/;
const OWN_SUBJECT = /address|postal|email|phone|cv[cv]/;

/** A code such as address_verification_failed speaks of an Action only if the type of one has that subject too. */
function speaksOfAction(error: Located, actions: readonly Action[]): boolean {
  // What only the buyer can verify is other work.
  if (textAt(error.value, 'severity').startsWith('requires_buyer_')) return false;
  const code = textAt(error.value, 'code').toLowerCase();
  const [subject = ''] = OWN_SUBJECT.exec(code) ?? [];
  return ABOUT_ACTION.test(code) && actions.some(({ type }) => type.includes(subject));
}

/** A completion that failed with Actions outstanding, and with no error about anything else, was blocked by them. */
function blockedCompletion(call: BusinessCall, resource: Located): Verdict | undefined {
  const errors = messagesOf(resource, 'error');
  // Only a second completion is rightly told that an Action holds up a checkout in progress.
  const first = call.before && !isAccepted(call.before) && errors.some((error) => pointsInto(error, 'actions'));
  if (isAccepted(call) && statusOf(resource) !== 'requires_escalation' && !first) return undefined;
  const status = inside(resource, 'status');
  if (errors.some((error) => pointsInto(error, 'actions'))) {
    const escalated = errors.some((error) => !isRecoverable(error));
    const message = `An Action blocked the completion, and the checkout is ${quoted(status.value)}, not incomplete.`;
    return holds(escalated || status.value === 'incomplete', status, message);
  }
  const otherwise = errors.some((one) => at(one.value, 'path') ?? !speaksOfAction(one, actionsIn(resource)));
  if (otherwise || actionsIn(resource).length === 0) return undefined;
  return fail(inside(resource, 'messages'), 'An Action is all that holds up the completion, and no error selects it.');
}

/** A create or an update was blocked if a new error speaks of an Action, or if only an Action explains a missing item. */
function blockedWrite({ operation, request, before }: BusinessCall, resource: Located): Verdict | undefined {
  const messages = parts(resource, 'messages');
  const [actions, old] = [actionsIn(resource), actionsIn(before?.resource).map(({ id }) => id)];
  if (actions.length === 0 || messagesOf(resource, 'error').some((one) => pointsInto(one, 'actions'))) return undefined;
  const isVague = ({ value }: Located): boolean => at(value, 'path') === undefined;
  const named = newErrors(resource, before?.resource).some((one) => isVague(one) && speaksOfAction(one, actions));
  const dropped =
    !at(request?.value, 'cart_id') &&
    texts(request, 'line_items', 'item', 'id').some((item) => heldOf(resource, item) < heldOf(request, item)) &&
    // Another id may be the variant that a product's id stood for.
    texts(resource, 'line_items', 'item', 'id').every(
      (item) => heldOf(request, item) + heldOf(before?.resource, item) > 0,
    ) &&
    !messages.some((one) => isVague(one) || pointsInto(one, 'line_items')) &&
    (messages.some((one) => pointsInto(one, 'actions')) || actions.some(({ id }) => !old.includes(id)));
  return named || dropped
    ? fail(inside(resource, 'messages'), `An Action held up ${operation}, and no error selects it.`)
    : undefined;
}

/** An Action may gate a new item, discount code or claim, and nothing else that a platform does to a cart. */
function refusedCart({ before, request }: BusinessCall, resource: Located): Verdict | undefined {
  const old = actionsIn(before?.resource).map(({ id }) => id);
  const [error] = newErrors(resource, before?.resource).filter((one) =>
    subjectsOf(one, resource).some(({ value, path }) => path[0] === 'actions' && old.includes(textAt(value, 'id'))),
  );
  const [asked = [], held = []] = [request, before?.resource].map((one) => [
    ...texts(one, 'line_items', 'item', 'id'),
    ...texts(one, 'discounts', 'codes'),
    ...texts(one, 'context', 'eligibility'),
  ]);
  const level = asked.every((item) => held.includes(item)) ? 'error' : 'warning';
  return error && fail(error, 'A cart operation was refused for an Action that was outstanding already.', { level });
}

const blockNamed: Check = {
  id: 'ucp/blocking-action-named',
  level: 'error',
  rule: 'From 2026-08-25, a write that an Action blocks gets the resource, with a recoverable error that selects that Action. A completion leaves it incomplete, and a cart stays usable.',
  source: ucp('checkout > Actions'),
  advice:
    "Answer with the checkout or cart, and an error whose path is $.actions['TYPE'][0]. The platform does that work next.",
  judge: onEachSince(AUGUST, callsOf('checkout', 'cart'), (call) => {
    const { operation, resource, before, firstUse, answer, code = '' } = call;
    const isCart = OPERATIONS[operation].resource === 'cart';
    if (firstUse) return undefined;
    if (!resource) {
      const named =
        (/(^|_)action|verif/.test(code) && actionsIn(before?.resource).length > 0) ||
        parts(answer, 'messages').some((one) => pointsInto(one, 'actions'));
      const message = `${operation} was refused for an Action with ${toldWithWords(call)}, and the answer does not hold the checkout or cart.`;
      return named && fail(answer, message);
    }
    return [
      messagesOf(resource, 'error').map((error) => pointsInto(error, 'actions') && selectsOneAction(error, resource)),
      operation === 'complete_checkout' && blockedCompletion(call, resource),
      /^(create|update)_/.test(operation) && blockedWrite(call, resource),
      isCart && operation !== 'get_cart' && refusedCart(call, resource),
    ];
  }),
  faults: [
    faultIn('ucp/actions', 'blocking-action-unnamed', 'The business does not say which Action blocks a completion.', {
      on: { operation: 'complete_checkout' },
      response: [{ set: "$.messages[?@.type=='error'].path", to: '$.actions' }],
    }),
  ],
};

export const ACTION_CHECKS: readonly Check[] = [idsStable, onlyWhilePending, typeNegotiated, blockNamed];
