import { isErrorEnvelope } from '@seamline/protocols/ucp/errors';
import { releaseDated } from '@seamline/protocols/ucp/releases/index';
import { expect, test } from 'vitest';
import { type UcpDocument, ucpDocuments } from '../../src/checks/readings/ucp/documents.ts';
import { senderOf } from '../../src/core/trace/message.ts';
import { originOf } from '../../src/core/trace/nesting.ts';
import type { Trace } from '../../src/core/trace/trace.ts';
import { runAll } from '../../src/run/batch/run-all.ts';
import { scenarioFiles } from '../../src/run/scenario/find.ts';
import { CATALOGUE } from '../../src/setup/catalogue.ts';
import { plan } from '../plans.ts';
import { objections } from './official.ts';
import { officialBody, officialEnvelope, officialProfile, officialQuery } from './subjects.ts';

/** A permalink's endpoint may be plain HTTP on loopback, as ours is, and the official schema does not know that. */
function asDeployed(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value ?? null).replace(/"http(:\/\/127\.0\.0\.1:\d+\/buy")/g, '"https$1'));
}

function officialFor({ role, call, name, value, version, owner = 'business', capabilities = new Set() }: UcpDocument) {
  if (role === 'profile') return officialProfile(version, owner);
  if (!call) {
    const queries = Object.entries(releaseDated(version)?.queries ?? {});
    const [capability = ''] = queries.find(([, { operation }]) => name.includes(operation)) ?? [];
    return isErrorEnvelope(value) ? officialEnvelope(version) : officialQuery(version, capability, role);
  }
  if (role === 'response' && !call.resource) return officialEnvelope(version);
  return officialBody(version, call.operation, role, [...capabilities]);
}

test('every UCP message of the clean scenarios meets the official schemas', { timeout: 600_000 }, async () => {
  officialProfile('2026-04-08', 'business');
  const plans = scenarioFiles([])
    .map((file) => plan(file))
    .filter(({ scenario }) => scenario.faults.length === 0 && scenario.findings.length === 0);
  const traces: Trace[] = [];
  const { runs } = await runAll(plans, {
    catalogue: CATALOGUE,
    timeoutMs: 60_000,
    onTrace: (trace) => traces.push(trace),
  });
  expect(runs.filter(({ ok }) => !ok).map(({ name }) => name)).toEqual([]);
  expect(traces).toHaveLength(plans.length);

  const judged = traces.flatMap((trace) =>
    ucpDocuments(trace)
      .filter(
        ({ role, exchange }) => role === 'response' || !(exchange.deliberate || originOf(trace, exchange).deliberate),
      )
      .map((document) => ({ document, found: objections(officialFor(document), asDeployed(document.value)) })),
  );
  const problems = judged.flatMap(({ document, found }) =>
    found.map((objection) => `${document.name} from the ${senderOf(document)}: ${objection}`),
  );
  expect([...new Set(problems)]).toEqual([]);
  expect(new Set(judged.map(({ document }) => document.role))).toEqual(new Set(['profile', 'request', 'response']));
  expect(new Set(judged.map(({ document }) => document.version))).toEqual(new Set(['2026-04-08', '2026-08-25']));
  expect(judged.length).toBeGreaterThan(200);
});
