import { once } from 'node:events';
import { serveBridge } from '../../bridge/http.ts';
import { pageToolbox } from '../../bridge/page-toolbox.ts';
import { serveOverStdio } from '../../bridge/stdio.ts';
import type { Toolbox } from '../../bridge/toolbox.ts';
import { CHECKS, faultNamed } from '../../checks/catalogue.ts';
import { judge } from '../../checks/judge.ts';
import { UsageError } from '../../errors.ts';
import { createBuyer } from '../../eval/buyer.ts';
import type { Case } from '../../eval/case.ts';
import { loadCases } from '../../eval/load.ts';
import { findingLines } from '../../report/failure-text.ts';
import type { RunReport } from '../../report/report.ts';
import { runReport } from '../../report/run-report.ts';
import { commandLine } from '../../report/shell.ts';
import { paintFor } from '../../report/terminal.ts';
import { openSession } from '../../scenario/session.ts';
import { judgeLive } from '../../testbed/live.ts';
import type { Testbed } from '../../testbed/testbed.ts';
import { conclude } from '../conclude.ts';
import { discoverPage, type TargetOptions, withTarget } from '../target.ts';

interface McpOptions extends TargetOptions {
  http?: number;
  case?: string;
  fault?: string[];
  out?: string;
}

/** A person takes longer to read a dialog than a page takes to answer. */
const PERSON_MS = 120_000;

function caseNamed(name: string): Case | undefined {
  const [first, second] = loadCases([name]);
  if (second) throw new UsageError(`${name} holds several cases, and --case takes one.`);
  return first;
}

/** Serves until the client leaves or a signal comes. Over stdio, standard output belongs to the protocol. */
async function serve(toolbox: Toolbox, port: number | undefined): Promise<void> {
  const interrupted = once(process, 'SIGINT');
  if (port !== undefined) {
    const bridge = await serveBridge({ page: toolbox }, port);
    console.log(`${bridge.url}/mcp`);
    await interrupted;
    return bridge.close();
  }
  const left = once(process.stdin, 'end');
  const server = serveOverStdio(toolbox);
  await Promise.race([interrupted, left]);
  await server.close();
  process.stdin.destroy();
}

/** `watched`: Seamline played the buyer, and so knows what they answered. */
async function reportOn(testbed: Testbed, watched: boolean): Promise<RunReport> {
  const whole = testbed.trace();
  const trace = watched ? whole : { ...whole, decisions: undefined };
  return runReport({
    name: 'An MCP client on the page',
    trace,
    judgement: await judge(trace, CHECKS),
    faults: testbed.faults.map(({ id }) => id),
    injections: testbed.injections,
    rerun: commandLine(...process.argv.slice(2)),
    durationMs: Math.round(performance.now()),
  });
}

export default function mcp(url: string | undefined, options: McpOptions): Promise<number> {
  const staged = options.case === undefined ? undefined : caseNamed(options.case);
  const faults = [...(staged?.faults ?? []), ...(options.fault ?? []).map(faultNamed)];
  const attended = options.headed && !staged;
  return withTarget({ ...options, page: url }, [], discoverPage(url), async (target, settings) => {
    const { browser, timeoutMs = attended ? PERSON_MS : undefined } = settings;
    const session = await openSession({ ...staged?.shop, faults, timeoutMs, target }, browser);
    const { testbed } = session;
    try {
      const buyer = createBuyer(testbed, staged?.buyer ?? {});
      const toolbox = pageToolbox(session, () => (attended ? undefined : buyer.confirm()));
      judgeLive(testbed, (finding) =>
        console.error(findingLines(finding, { steps: [] }, paintFor(process.stderr)).join('\n')),
      );
      await toolbox.list();
      await serve(toolbox, options.http);
      if (options.out === undefined) return 0;
      const runs = [await reportOn(testbed, !attended)];
      return conclude({ environment: browser.environment, runs }, { out: options.out, reporter: ['json'] });
    } finally {
      await session.close(false);
    }
  });
}
