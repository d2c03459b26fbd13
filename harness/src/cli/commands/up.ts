import { once } from 'node:events';
import { faultNamed } from '../../checks/catalogue.ts';
import { findingLines } from '../../report/failure-text.ts';
import { columns, indent, paintFor } from '../../report/terminal.ts';
import { judgeLive } from '../../testbed/live.ts';
import { startTestbed } from '../../testbed/testbed.ts';

interface UpOptions {
  port: number;
  fault?: string[];
  json?: boolean;
}

export default async function up({ port, fault = [], json }: UpOptions): Promise<number> {
  const ports = port === 0 ? undefined : { page: port + 1, agent: port + 2, checkout: port + 3, assistant: port + 5 };
  const testbed = await startTestbed({ faults: fault.map(faultNamed), ports });
  const { page, agent, checkout } = testbed.urls;
  const platformProfile = testbed.assistantProfileUrl;
  const rows = [
    ['page', page],
    ['agent', agent],
    ['checkout', checkout],
    ['a platform profile to use', platformProfile],
  ];
  const greeting = [
    'Seamline is up. Findings appear here as traffic arrives; Ctrl-C stops it.',
    ...indent(columns(rows)),
  ];
  console.log(json ? JSON.stringify({ page, agent, checkout, platformProfile }) : greeting.join('\n'));

  const out = json ? process.stderr : process.stdout;
  judgeLive(testbed, (finding) => out.write(`\n${findingLines(finding, { steps: [] }, paintFor(out)).join('\n')}\n`));
  await Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
  await testbed.close();
  return 0;
}
