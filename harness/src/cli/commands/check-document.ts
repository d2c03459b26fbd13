import { pathToFileURL } from 'node:url';
import { getJson, type HttpResponse, MAX_BODY_BYTES } from '@seamline/protocols/http';
import { readKeySet } from '../../core/config/keys.ts';
import { messageOf, UsageError } from '../../core/errors.ts';
import { readUserFile, shownPath } from '../../core/files/user-file.ts';
import type { HttpExchange, Trace } from '../../core/trace/trace.ts';
import { withinLimits } from '../../net/depth.ts';
import { type ConfigOptions, loadConfig } from '../../setup/config/load.ts';
import { judgeFile } from '../judge-file.ts';
import type { JudgingOptions } from '../options.ts';

/** The operation that would have been answered with a document. */
export type Fetch = 'card' | 'profile' | 'get_checkout' | 'get_cart' | 'get_order';

/** A file does not show where or how a document is served, nor what was asked for. These judge its content alone. */
export const CONTENT_CHECKS: Readonly<Record<'a2a' | 'ucp', readonly string[]>> = {
  a2a: [
    ...['card-signature', 'card-signed', 'card-signature-typed', 'card-schema', 'member-names', 'binding-named'],
    ...['interface-secure', 'security-schemes-defined'],
  ],
  ucp: [
    ...['release-shape', 'profile-schema', 'response-schema', 'member-names', 'integers-stay-integers'],
    ...['namespace-bound', 'namespace-reserved', 'extension-has-parent', 'scope-names-well-formed'],
    ...['served-over-https', 'endpoint-without-slash', 'handler-ids-distinct', 'active-capability-listed'],
    ...['totals-add-up', 'currency-is-code', 'subtotal-is-sum-of-lines', 'line-priced-by-whole-unit'],
    ...['line-ids-distinct', 'credentials-withheld', 'continue-url-https', 'continue-url-while-open'],
    ...['escalation-explained', 'incomplete-explained', 'buyer-errors-escalate', 'order-only-when-completed'],
    ...['message-path-valid', 'allocations-add-up', 'items-discount-is-sum-of-lines', 'discounts-in-totals'],
    ...['line-discounts-typed', 'automatic-discount-has-no-code', 'shipping-charged-as-offered'],
    ...['option-titles-distinct', 'option-description-adds', 'fulfillment-ids-resolve'],
    ...['line-status-follows-quantity', 'order-ids-resolve', 'refunds-negative'],
  ],
};

/** The file as text, since parsing would hide a repeated member. */
function served(path: string): HttpResponse {
  const body = readUserFile(path, MAX_BODY_BYTES);
  try {
    return withinLimits({ status: 200, headers: {}, body });
  } catch (error) {
    throw new UsageError(`${shownPath(path)} cannot be judged: its writer ${messageOf(error)}.`);
  }
}

/** Judges a saved document. Nothing is fetched: the only keys are the pinned ones. */
export default async function checkDocument(
  path: string,
  operation: Fetch,
  options: JudgingOptions & ConfigOptions,
): Promise<number> {
  const { pinnedKeys } = loadConfig(options);
  const [protocol, to] = operation === 'card' ? (['a2a', 'agent'] as const) : (['ucp', 'checkout'] as const);
  const checks = options.catalogue.checks.filter(
    ({ id, own }) => own || CONTENT_CHECKS[protocol].some((name) => id === `${protocol}/${name}`),
  );
  const exchange: HttpExchange = {
    ...{ id: 0, at: Date.now(), durationMs: 0, start: 0, end: 1 },
    ...{ kind: 'http', protocol, operation, from: 'assistant', to },
    request: getJson(pathToFileURL(path).href),
    response: served(path),
  };
  const trace: Trace = {
    exchanges: [exchange],
    readers: options.catalogue.readers,
    published: new Map(),
    pinnedKeys: pinnedKeys ? readKeySet(pinnedKeys) : undefined,
  };
  return judgeFile(path, { trace, checks }, options);
}
