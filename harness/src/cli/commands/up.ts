import { once } from 'node:events';
import { SCOPES } from '@seamline/protocols/oauth/scopes';
import { CURRENCY } from '../../core/config/merchant.ts';
import { UsageError } from '../../core/errors.ts';
import type { Fault } from '../../core/faults/fault.ts';
import { byParty, PARTIES, PARTY_TABLE } from '../../core/parties.ts';
import { unknownWord } from '../../core/spelling.ts';
import { discoverTargets } from '../../discovery/discover.ts';
import { serveStudio } from '../../features/studio/serve.ts';
import { findingLines } from '../../report/reporters/failure-text.ts';
import { redactText } from '../../report/secrets/redact.ts';
import { columns, indent, paintFor } from '../../report/text/terminal.ts';
import type { SessionOptions } from '../../run/play/session.ts';
import { loadConfig } from '../../setup/config/load.ts';
import { merchantOf } from '../../setup/merchant/merchant.ts';
import { foreignParties } from '../../testbed/target/target.ts';
import { printResult } from '../output.ts';
import { type TargetOptions, withTarget } from '../target.ts';

interface UpOptions extends TargetOptions {
  port: number;
  host?: string;
  fault?: string[];
  gate?: string[];
  tls?: boolean;
  lenient?: boolean;
  currency?: string;
}

/** What to say of a fault that acts in Seamline's own browser or assistant, which an outside visitor does not use. */
function studioOnly({ id, pageScript, skips, rules }: Fault): string[] {
  if (!pageScript && !skips?.length) return [];
  const what = pageScript ? "patches the page inside Seamline's own browser" : "changes Seamline's own assistant";
  const rest = rules?.length
    ? 'An outside visitor gets only its changes to the traffic.'
    : 'An outside visitor does not get it.';
  return [`The fault ${id} ${what}, which shows only in the studio's runs. ${rest}`];
}

async function serve(options: UpOptions, given: Omit<SessionOptions, 'catalogue'>): Promise<number> {
  const { port, host, tls, lenient, json, catalogue } = options;
  const following = port === 0 ? undefined : byParty(PARTIES, (party) => port + PARTY_TABLE[party].portOffset);
  // The team's parties have been pointed at the ports of the config.
  const ports = { ...following, ...given.target?.config.ports };
  const secured = tls ? await (await import('../tls.ts')).prepareTls() : undefined;
  const ca = secured?.caPath;
  const out = json ? process.stderr : process.stdout;
  const served = await serveStudio({
    port,
    host,
    testbed: { ...given, catalogue, tls: secured?.certificates, lenient, ports },
    onFinding: (finding) => out.write(`\n${findingLines(finding, { steps: [] }, paintFor(out)).join('\n')}\n`),
  });
  const { testbed } = served.state.session;
  const [studio] = served.urls;
  const parties = PARTIES.filter((party) => party !== 'assistant');
  const urls = byParty(parties, (party) => redactText(testbed.urls[party]));
  const theirs: string[] = given.target ? foreignParties(given.target) : [];
  const platformProfile = testbed.assistantProfileUrl;
  const rows = [
    ...served.urls.map((url) => [host ? 'studio, a testbed for each learner' : 'studio', url]),
    ...Object.entries(urls).map(([party, url]) => [theirs.includes(party) ? `${party}, yours` : party, url]),
    ['a platform profile to use', platformProfile],
    ...(ca ? [['the CA to trust', ca]] : []),
  ];
  const greeting = [
    'Seamline is up. Findings appear here as traffic arrives; Ctrl-C stops it.',
    ...indent(columns(rows)),
  ];
  printResult(options, { ...urls, studio, platformProfile, ca }, greeting.join('\n'));
  for (const note of given.faults?.flatMap(studioOnly) ?? []) out.write(`! ${note}\n`);

  await once(process, 'SIGINT');
  await served.close();
  return 0;
}

export default async function up(options: UpOptions): Promise<number> {
  const { fault = [], gate: gates = [], currency } = options;
  const unknown = gates.find((scope) => !Object.hasOwn(SCOPES, scope));
  if (unknown !== undefined) throw new UsageError(unknownWord('scope', unknown, Object.keys(SCOPES)));
  const [flaw] = CURRENCY.optional().safeParse(currency).error?.issues ?? [];
  if (flaw) throw new UsageError(`--currency: ${flaw.message}`);
  const config = loadConfig(options);
  const ofOurCheckout = (['currency', 'gate', 'lenient'] as const).find((name) => options[name]);
  if (ofOurCheckout && config.targets.checkout)
    throw new UsageError(`--${ofOurCheckout} sets up Seamline's checkout, and yours takes its place. Leave one out.`);
  const merchant = merchantOf(currency ? { ...config, merchant: { ...config.merchant, currency } } : config);
  const testbed = { merchant, gates, faults: fault.map(options.catalogue.faultNamed), timeoutMs: config.timeout };
  if (Object.keys(config.targets).length === 0) return serve(options, testbed);
  return withTarget(options, [], discoverTargets, async (target, { browser, onLeftOpen }) => {
    // The studio has a browser of its own, which it replaces when it dies.
    await browser.close();
    return serve(options, { ...testbed, target, onLeftOpen });
  });
}
