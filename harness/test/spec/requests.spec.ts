import { CAPABILITY } from '@seamline/protocols/ucp/names';
import {
  DEFAULT_CAPABILITIES,
  platformProfile,
  platformProfilePath,
  platformProfiles,
} from '@seamline/protocols/ucp/profile';
import { RELEASES } from '@seamline/protocols/ucp/releases/index';
import { describe, expect, test } from 'vitest';
import { ucpCalls } from '../../src/checks/readings/ucp/calls.ts';
import type { UcpCall } from '../../src/core/trace/facts.ts';
import { plan, played } from '../plans.ts';
import { objections } from './official.ts';
import { officialBody, officialProfile } from './subjects.ts';

const EXTENSIONS = [CAPABILITY.fulfillment, CAPABILITY.discount, CAPABILITY.consent];

const calls: UcpCall[] = [];
for (const name of ['journeys/rest-alone', 'journeys/cart-to-checkout', 'money/discount'])
  await played(plan(name), { onTrace: (trace) => calls.push(...ucpCalls(trace)) });

describe.for(RELEASES)('written for $version', (release) => {
  test("the assistant's profile meets the official schemas", () => {
    const profile = platformProfiles(platformProfile(DEFAULT_CAPABILITIES), true).get(platformProfilePath(release));
    expect(objections(officialProfile(release.version, 'platform'), JSON.parse(JSON.stringify(profile)))).toEqual([]);
  });

  test("the assistant's requests meet the official schemas", () => {
    const sent = calls.filter(({ operation, request }) => request && release.operations.includes(operation));
    const found = sent.flatMap(({ operation, id, request }) => {
      const body = JSON.parse(JSON.stringify(release.writeRequest({ operation, id, body: request?.value })));
      return objections(officialBody(release.version, operation, 'request', EXTENSIONS), body).map(
        (one) => `${operation}: ${one}`,
      );
    });
    expect(found).toEqual([]);
    expect(sent.map(({ operation }) => operation)).toEqual(
      expect.arrayContaining(['create_checkout', 'update_checkout', 'complete_checkout']),
    );
  });
});
