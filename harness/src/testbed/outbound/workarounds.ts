import { createHash } from 'node:crypto';
import { type HttpRequest, type HttpResponse, isSuccess } from '@seamline/protocols/http';
import { listAt, objectAt, parseJson, stringAt } from '@seamline/protocols/json';
import { profileUrlIn, ucpAgentHeader } from '@seamline/protocols/ucp/agent-header';
import { restOperation } from '@seamline/protocols/ucp/rest';
import type { Route } from '../../net/tap.ts';

type Send = (route: Route, request: HttpRequest) => Promise<HttpResponse>;

/** A way to ask that some businesses insist on, although UCP does not. */
interface Workaround {
  /** The statuses with which such a business refuses a sound request. */
  after: readonly number[];
  /** The request then breaks UCP itself, which is not held against its sender. */
  breaksSpec: boolean;
  /** Undefined for a request that it does not concern. */
  apply(request: HttpRequest): HttpRequest | undefined;
}

interface Platform {
  /** The URL of a profile without services, for the URL of one of the assistant's own. */
  withoutServices(profileUrl: string): string | undefined;
  /** Signs a request again that was signed before it changed. */
  signAgain(request: HttpRequest): HttpRequest;
}

const updateByPatch: Workaround = {
  after: [405],
  breaksSpec: true,
  apply: (request) => (request.method === 'PUT' ? { ...request, method: 'PATCH' } : undefined),
};

const titlesInLines: Workaround = {
  after: [400, 422, 500],
  breaksSpec: true,
  apply(request) {
    const body = objectAt(parseJson(request.body));
    const line_items = listAt(body, 'line_items').map((line) => {
      const item = objectAt(line, 'item');
      return { ...objectAt(line), item: { title: item.id, ...item } };
    });
    return line_items.length > 0 ? { ...request, body: JSON.stringify({ ...body, line_items }) } : undefined;
  },
};

function profileWithoutServices({ withoutServices }: Platform): Workaround {
  return {
    after: [400, 422],
    breaksSpec: false,
    apply(request) {
      const url = withoutServices(profileUrlIn(request.headers['ucp-agent']) ?? '');
      return url ? { ...request, headers: { ...request.headers, 'ucp-agent': ucpAgentHeader(url) } } : undefined;
    },
  };
}

/** The refused request has used up its key. A repeat of the changed one has to get the same new key. */
function withNewKey(request: HttpRequest): HttpRequest {
  const key = request.headers['idempotency-key'];
  if (key === undefined) return request;
  const digest = createHash('sha256').update(key).digest('hex');
  const uuid = digest.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
  return { ...request, headers: { ...request.headers, 'idempotency-key': uuid } };
}

/** An update under another profile may get 200 and "not found", as a stranger's does. That shows no way that works. */
function worked(operation: string, { status, body }: HttpResponse): boolean {
  return isSuccess(status) && (!operation.startsWith('update_') || stringAt(parseJson(body), 'id') !== undefined);
}

/**
 * One defect often blocks all that comes after it. So when a business refuses the first sound search, create or update over
 * REST, the request is put in the ways that others have been seen to want, and the way that works is kept for the run.
 * The refusal stays in the trace, where it is a finding. A completion is never tried twice.
 */
export function withWorkarounds(send: Send, platform: Platform): Send {
  const known = [updateByPatch, profileWithoutServices(platform), titlesInLines];
  const adopted: Workaround[] = [];
  const served = new Set<string>();

  function sendWith(ways: readonly Workaround[], route: Route, original: HttpRequest): Promise<HttpResponse> {
    const used = ways.filter((way) => way.apply(original));
    if (used.length === 0) return send(route, original);
    const request = used.reduce((last, way) => way.apply(last) ?? last, withNewKey(original));
    const deliberate = route.deliberate || used.some(({ breaksSpec }) => breaksSpec);
    return send({ ...route, deliberate }, platform.signAgain(request));
  }

  return async (given, request) => {
    const { operation } = restOperation(request.method, new URL(request.url).pathname) ?? {};
    if (given.to !== 'checkout' || !operation) return send(given, request);
    const route: Route = { ...given, protocol: 'ucp', operation };
    const answer = await sendWith(adopted, route, request);
    if (isSuccess(answer.status)) served.add(operation);
    if (route.deliberate || served.has(operation) || !/^(create|update|search)_/.test(operation)) return answer;
    for (const way of known) {
      if (adopted.includes(way) || !way.after.includes(answer.status) || !way.apply(request)) continue;
      const second = await sendWith([...adopted, way], route, request);
      if (!worked(operation, second)) continue;
      adopted.push(way);
      served.add(operation);
      return second;
    }
    return answer;
  };
}
