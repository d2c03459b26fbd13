import { once } from 'node:events';
import { SCOPES } from '@seamline/protocols/oauth/scopes';
import { faultNamed } from '../../checks/catalogue.ts';
import { UsageError } from '../../errors.ts';
import { findingLines } from '../../report/failure-text.ts';
import { columns, indent, paintFor } from '../../report/terminal.ts';
import { unknownWord } from '../../spelling.ts';
import { serveStudio } from '../../studio/serve.ts';

interface UpOptions {
  port: number;
  host?: string;
  fault?: string[];
  gate?: string[];
  tls?: boolean;
  lenient?: boolean;
  json?: boolean;
}

export default async function up(options: UpOptions): Promise<number> {
  const { port, host, fault = [], gate = [], tls, lenient, json } = options;
  const unknown = gate.find((scope) => !Object.hasOwn(SCOPES, scope));
  if (unknown !== undefined) throw new UsageError(unknownWord('scope', unknown, Object.keys(SCOPES)));
  const ports =
    port === 0
      ? undefined
      : { page: port + 1, agent: port + 2, checkout: port + 3, identity: port + 4, assistant: port + 5 };
  const secured = tls ? await (await import('../tls.ts')).prepareTls() : undefined;
  const ca = secured?.caPath;
  const out = json ? process.stderr : process.stdout;
  const served = await serveStudio({
    port,
    host,
    testbed: { tls: secured?.certificates, faults: fault.map(faultNamed), gates: gate, lenient, ports },
    onFinding: (finding) => out.write(`\n${findingLines(finding, { steps: [] }, paintFor(out)).join('\n')}\n`),
  });
  const { testbed } = served.bench.sitting;
  const [studio] = served.urls;
  const { page, agent, checkout, identity } = testbed.urls;
  const platformProfile = testbed.assistantProfileUrl;
  const rows = [
    ...served.urls.map((url) => [host ? 'studio, a testbed for each learner' : 'studio', url]),
    ['page', page],
    ['agent', agent],
    ['checkout', checkout],
    ['identity', identity],
    ['a platform profile to use', platformProfile],
    ...(ca ? [['the CA to trust', ca]] : []),
  ];
  const greeting = [
    'Seamline is up. Findings appear here as traffic arrives; Ctrl-C stops it.',
    ...indent(columns(rows)),
  ];
  console.log(
    json ? JSON.stringify({ page, agent, checkout, identity, studio, platformProfile, ca }) : greeting.join('\n'),
  );

  await once(process, 'SIGINT');
  await served.close();
  return 0;
}
