import { getJson, type HttpHeaders, isSuccess, type Transport } from '../http.ts';
import { isObject, type JsonObject, parseJson } from '../json.ts';
import type { UcpRequest } from './operations.ts';
import { endpointOf } from './profile.ts';
import { type Agreement, agree, type Preference } from './releases/choose.ts';
import { BASE_RELEASE } from './releases/index.ts';
import { restRequest } from './rest.ts';

export interface UcpAnswer {
  status: number;
  body: unknown;
}

export interface BusinessClient {
  /** The release to speak, and the business's profile for it. It is worked out once. */
  agreement(): Promise<Agreement>;
  /** Calls the business over REST as the platform whose profile is at `profileUrl`. */
  call(request: UcpRequest, profileUrl: string, headers?: HttpHeaders): Promise<UcpAnswer>;
}

/** A client that knows only where the business's profile is, and finds the rest there. */
export function businessClient(
  businessProfileUrl: string,
  transport: Transport,
  preference: Preference = { preferred: BASE_RELEASE },
): BusinessClient {
  let fetched: Promise<Agreement> | undefined;

  async function fetchProfile(url: string): Promise<JsonObject> {
    const { status, body } = await transport(getJson(url));
    const document = parseJson(body);
    if (isSuccess(status) && isObject(document)) return document;
    throw new Error(`${url} answered ${status} and no UCP profile.`);
  }

  function agreement(): Promise<Agreement> {
    fetched ??= fetchProfile(businessProfileUrl)
      .then((root) => agree(root, fetchProfile, preference))
      .catch((error: unknown) => {
        fetched = undefined;
        throw error;
      });
    return fetched;
  }

  return {
    agreement,
    async call(request, profileUrl, headers) {
      const endpoint = endpointOf((await agreement()).profile, 'rest');
      if (!endpoint) throw new Error(`The profile at ${businessProfileUrl} offers no REST endpoint.`);
      const { status, body } = await transport(restRequest(request, { endpoint, profileUrl, headers }));
      return { status, body: parseJson(body) };
    },
  };
}
