import { parseJson } from '@seamline/protocols/json';
import { endpointOf } from '@seamline/protocols/ucp/profile';
import { requestSignature } from '@seamline/protocols/ucp/request-signature';
import { restRequest } from '@seamline/protocols/ucp/rest';
import type { Credentials, Parties, Timing, Traffic } from '../../testbed/parts.ts';
import type { Discovery } from '../discovery.ts';
import type { OwnProfile } from '../own-profile.ts';
import { type Channel, withHeaders } from './channel.ts';
import { sendSigned } from './signed-send.ts';

export function restChannel(
  testbed: Parties & Traffic & Credentials & OwnProfile & Timing,
  discovery: Discovery,
): Channel {
  return async (asked, options = {}) => {
    const { profile, release } = await discovery.agreement();
    const endpoint = endpointOf(profile, 'rest');
    if (!endpoint) throw new Error("The business's profile offers no REST endpoint.");
    const request = restRequest(asked, { endpoint, profileUrl: testbed.profile.url });
    if (release.wantsRequestSignature)
      request.headers['request-signature'] = await requestSignature(request.body, testbed.keys.assistant);
    const { status, body } = await sendSigned(
      testbed,
      { ...request, headers: withHeaders(request.headers, options) },
      options,
    );
    return { status, body: parseJson(body) };
  };
}
