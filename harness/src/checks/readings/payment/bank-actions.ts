import { isSecureUrl } from '@seamline/protocols/http';
import { at, stringAt } from '@seamline/protocols/json';
import { BANK_ACTION } from '@seamline/protocols/ucp/names';
import { quoted } from '../../../core/check/check.ts';
import type { Located } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { answersTo, type CallWithResource } from '../business/calls.ts';
import { parts, texts } from '../business/parts.ts';
import { entriesOf } from '../business/profiles.ts';

/** An Action of payment authentication, as one answer lists it. */
export interface BankAction extends CallWithResource {
  action: Located;
  type: string;
  actionId?: string;
  url?: string;
  instrumentId?: string;
}

export function bankActionsIn(call: CallWithResource): BankAction[] {
  return Object.values(BANK_ACTION).flatMap((type) =>
    parts(call.resource, 'actions', type).map((action) => ({
      ...call,
      action,
      type,
      actionId: stringAt(action.value, 'id'),
      url: stringAt(action.value, 'config', 'url'),
      instrumentId: stringAt(action.value, 'config', 'payment_instrument_id'),
    })),
  );
}

export const bankActions = view((trace: Trace): BankAction[] => answersTo('checkout')(trace).flatMap(bankActionsIn));

/** Why a platform has to decline an Action, completing "The Action …". What is missing is for the schema to find. */
export function unusable({ resource, url, instrumentId }: BankAction): { member: string; words: string } | undefined {
  const { username, password } = URL.parse(url ?? '') ?? {};
  if (url !== undefined && (!isSecureUrl(url) || username || password))
    return { member: 'url', words: 'has a URL that is not absolute HTTPS without userinfo' };
  if (instrumentId === undefined) return undefined;
  const member = 'payment_instrument_id';
  const named = parts(resource, 'payment', 'instruments').filter(({ value }) => at(value, 'id') === instrumentId);
  if (named.length !== 1)
    return {
      member,
      words: `names the instrument ${quoted(instrumentId)}, and the checkout has ${named.length} of that id`,
    };
  const [handler] = texts(named[0], 'handler_id');
  const listed = entriesOf(resource, 'payment_handlers').some(({ value }) => at(value, 'id') === handler);
  return listed
    ? undefined
    : { member, words: `is for the handler ${quoted(handler)}, which the checkout does not list` };
}

/** The operation of an exchange which says that Seamline itself has framed a surface, and so hears what it posts. */
export const FRAMED_SURFACE = 'framed_surface';
