import { once } from 'node:events';
import { SCOPES } from '@seamline/protocols/oauth/scopes';
import { UsageError } from '../../core/errors.ts';
import { byParty, PARTIES, PARTY_TABLE } from '../../core/parties.ts';
import { unknownWord } from '../../core/spelling.ts';
import { serveStudio } from '../../features/studio/serve.ts';
import { findingLines } from '../../report/reporters/failure-text.ts';
import { columns, indent, paintFor } from '../../report/text/terminal.ts';
import { loadConfig } from '../../setup/config/load.ts';
import { merchantOf } from '../../setup/merchant/merchant.ts';
import type { ProjectOptions } from '../options.ts';
import { printResult } from '../output.ts';

interface UpOptions extends ProjectOptions {
  port: number;
  host?: string;
  fault?: string[];
  gate?: string[];
  tls?: boolean;
  lenient?: boolean;
}

export default async function up(options: UpOptions): Promise<number> {
  const { port, host, fault = [], gate = [], tls, lenient, json } = options;
  const unknown = gate.find((scope) => !Object.hasOwn(SCOPES, scope));
  if (unknown !== undefined) throw new UsageError(unknownWord('scope', unknown, Object.keys(SCOPES)));
  const ports = port === 0 ? undefined : byParty(PARTIES, (party) => port + PARTY_TABLE[party].portOffset);
  const secured = tls ? await (await import('../tls.ts')).prepareTls() : undefined;
  const ca = secured?.caPath;
  const out = json ? process.stderr : process.stdout;
  const served = await serveStudio({
    port,
    host,
    testbed: {
      catalogue: options.catalogue,
      merchant: merchantOf(loadConfig({ config: options.config })),
      tls: secured?.certificates,
      faults: fault.map(options.catalogue.faultNamed),
      gates: gate,
      lenient,
      ports,
    },
    onFinding: (finding) => out.write(`\n${findingLines(finding, { steps: [] }, paintFor(out)).join('\n')}\n`),
  });
  const { testbed } = served.state.session;
  const [studio] = served.urls;
  const parties = PARTIES.filter((party) => party !== 'assistant');
  const urls = byParty(parties, (party) => testbed.urls[party]);
  const platformProfile = testbed.assistantProfileUrl;
  const rows = [
    ...served.urls.map((url) => [host ? 'studio, a testbed for each learner' : 'studio', url]),
    ...Object.entries(urls),
    ['a platform profile to use', platformProfile],
    ...(ca ? [['the CA to trust', ca]] : []),
  ];
  const greeting = [
    'Seamline is up. Findings appear here as traffic arrives; Ctrl-C stops it.',
    ...indent(columns(rows)),
  ];
  printResult(options, { ...urls, studio, platformProfile, ca }, greeting.join('\n'));

  await once(process, 'SIGINT');
  await served.close();
  return 0;
}
