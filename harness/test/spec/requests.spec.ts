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
import { runAll } from '../../src/run/batch/run-all.ts';
import { scenarioFiles } from '../../src/run/scenario/find.ts';
import { loadScenario } from '../../src/run/scenario/load.ts';
import { CATALOGUE } from '../../src/setup/catalogue.ts';
import { objections } from './official.ts';
import { officialBody, officialProfile } from './subjects.ts';

const EXTENSIONS = [CAPABILITY.fulfillment, CAPABILITY.discount, CAPABILITY.consent];

const calls: UcpCall[] = [];
const plans = scenarioFiles(['journeys/rest-alone', 'journeys/cart-to-checkout', 'money/discount']).map((file) => ({
  scenario: loadScenario(file, CATALOGUE),
  faults: [],
  seed: 1,
}));
await runAll(plans, { catalogue: CATALOGUE, timeoutMs: 60_000, onTrace: (trace) => calls.push(...ucpCalls(trace)) });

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
