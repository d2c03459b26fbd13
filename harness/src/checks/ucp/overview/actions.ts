import { at, isObject, objectAt, sortedJson } from '@seamline/protocols/json';
import { activeFor, capabilitiesIn } from '@seamline/protocols/ucp/negotiate';
import { OPERATIONS } from '@seamline/protocols/ucp/operations';
import { type Check, fail, holds, quoted, ucp, type Verdict } from '../../../core/check/check.ts';
import { extended } from '../../../core/extended.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { AUGUST, onEachSince } from '../../on-each.ts';
import { answersTo, type BusinessCall, type CallWithResource, callsOf } from '../../readings/business/calls.ts';
import { isRecoverable, newErrors, pointsInto, subjectsOf } from '../../readings/business/changes.ts';
import { distinct, messagesOf, parts, statusOf, textAt, texts } from '../../readings/business/parts.ts';
import { toldWithWords } from '../../readings/business/refusal.ts';
import { isAccepted } from '../../readings/business/sound.ts';
import { activeVendorExtensions, fileAt } from '../vendor/extensions.ts';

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
  const domain = `${name.split('.', 2).join('.')}.`;
  if (!`${type}.`.startsWith(domain) || name === OPERATIONS[call.operation].capability) return false;
  const url = activeVendorExtensions(trace, call).find((one) => one.name === name)?.schema;
  const file = JSON.stringify(url && fileAt(trace, url));
  // The type may be declared in another file of the vendor's.
  return !file || file.includes(JSON.stringify(type)) || /"\$ref":"(?!#|https:\/\/ucp\.dev\/)/.test(file);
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

/** A completion that failed with Actions outstanding, and with no error about anything else, was blocked by them. */
function blockedCompletion(call: BusinessCall, resource: Located): Verdict | undefined {
  if (isAccepted(call) && statusOf(resource) !== 'requires_escalation') return undefined;
  const errors = messagesOf(resource, 'error');
  const status = inside(resource, 'status');
  if (errors.some((error) => pointsInto(error, 'actions'))) {
    const escalated = errors.some((error) => !isRecoverable(error));
    const message = `An Action blocked the completion, and the checkout is ${quoted(status.value)}, not incomplete.`;
    return holds(escalated || status.value === 'incomplete', status, message);
  }
  const otherwise = errors.some(
    ({ value }) => at(value, 'path') ?? !/action|verif|authenticat|challenge|3ds|three_ds/.test(textAt(value, 'code')),
  );
  if (otherwise || actionsIn(resource).length === 0) return undefined;
  return fail(inside(resource, 'messages'), 'An Action is all that holds up the completion, and no error selects it.');
}

/** An Action may gate a new item, and nothing else that a platform does to a cart. */
function refusedCart({ before, request }: BusinessCall, resource: Located): Verdict | undefined {
  const old = actionsIn(before?.resource).map(({ id }) => id);
  const [error] = newErrors(resource, before?.resource).filter((one) =>
    subjectsOf(one, resource).some(({ value, path }) => path[0] === 'actions' && old.includes(textAt(value, 'id'))),
  );
  const [asked = [], held = []] = [request, before?.resource].map((one) => texts(one, 'line_items', 'item', 'id'));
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
        /(^|_)action|verif/.test(code) || parts(answer, 'messages').some((one) => pointsInto(one, 'actions'));
      const message = `${operation} was refused for an Action with ${toldWithWords(call)}, and the answer does not hold the checkout or cart.`;
      return named && actionsIn(before?.resource).length > 0 && fail(answer, message);
    }
    return [
      messagesOf(resource, 'error').map((error) => pointsInto(error, 'actions') && selectsOneAction(error, resource)),
      operation === 'complete_checkout' && blockedCompletion(call, resource),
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
