import { getJson, type HttpHeaders, isSuccess, type Transport } from '../http.ts';
import { parseJson } from '../json.ts';
import type { UcpRequest } from './operations.ts';
import { endpointOf } from './profile.ts';
import { restRequest } from './rest.ts';

export interface UcpAnswer {
  status: number;
  body: unknown;
}

export interface BusinessClient {
  /** The business's profile, fetched once. */
  profile(): Promise<unknown>;
  /** Calls the business over REST as the platform whose profile is at `profileUrl`. */
  call(request: UcpRequest, profileUrl: string, headers?: HttpHeaders): Promise<UcpAnswer>;
}

/** A client that knows only where the business's profile is, and finds the rest there. */
export function businessClient(businessProfileUrl: string, transport: Transport): BusinessClient {
  let fetched: Promise<unknown> | undefined;

  async function fetchProfile(): Promise<unknown> {
    const { status, body } = await transport(getJson(businessProfileUrl));
    const document = parseJson(body);
    if (isSuccess(status) && document !== undefined) return document;
    throw new Error(`${businessProfileUrl} answered ${status} and no UCP profile.`);
  }

  function profile(): Promise<unknown> {
    fetched ??= fetchProfile().catch((error: unknown) => {
      fetched = undefined;
      throw error;
    });
    return fetched;
  }

  return {
    profile,
    async call(request, profileUrl, headers) {
      const endpoint = endpointOf(await profile(), 'rest');
      if (!endpoint) throw new Error(`The profile at ${businessProfileUrl} offers no REST endpoint.`);
      const { status, body } = await transport(restRequest(request, { endpoint, profileUrl, headers }));
      return { status, body: parseJson(body) };
    },
  };
}
