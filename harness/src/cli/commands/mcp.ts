import { once } from 'node:events';
import type { Catalogue } from '../../core/check/catalogue.ts';
import { judge } from '../../core/check/judge.ts';
import { UsageError } from '../../core/errors.ts';
import { createBuyer } from '../../features/eval/buyer.ts';
import type { Case } from '../../features/eval/case.ts';
import { loadCases } from '../../features/eval/load.ts';
import type { RunReport } from '../../report/model/report.ts';
import { findingLines } from '../../report/reporters/failure-text.ts';
import { runReport } from '../../report/run-report.ts';
import { commandLine } from '../../report/text/shell.ts';
import { paintFor } from '../../report/text/terminal.ts';
import { serveBridge } from '../../run/bridge/http.ts';
import { pageToolbox } from '../../run/bridge/page-toolbox.ts';
import { serveOverStdio } from '../../run/bridge/stdio.ts';
import type { Toolbox } from '../../run/bridge/toolbox.ts';
import { judgeLive } from '../../run/live/live.ts';
import { openSession } from '../../run/play/session.ts';
import { withSampleGoods } from '../../testbed/merchant/goods.ts';
import type { ActiveFaults, Traffic } from '../../testbed/parts.ts';
import { conclude } from '../conclude.ts';
import { printResult } from '../output.ts';
import { discoverPage, type TargetOptions, withTarget } from '../target.ts';

interface McpOptions extends TargetOptions {
  http?: number;
  case?: string;
  fault?: string[];
  out?: string;
}

/** A person takes longer to read a dialog than a page takes to answer. */
const PERSON_MS = 120_000;

function caseNamed(name: string, catalogue: Catalogue): Case | undefined {
  const [first, second] = loadCases([name], catalogue);
  if (second) throw new UsageError(`${name} holds several cases, and --case takes one.`);
  return first;
}

/** Serves until the client leaves or a signal comes. Over stdio, standard output belongs to the protocol. */
async function serve(toolbox: Toolbox, { http: port, json }: McpOptions): Promise<void> {
  const interrupted = once(process, 'SIGINT');
  if (port !== undefined) {
    const bridge = await serveBridge({ page: toolbox }, port);
    const url = `${bridge.url}/mcp`;
    printResult({ json }, { url }, url);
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
async function reportOn(testbed: Traffic & ActiveFaults, watched: boolean, catalogue: Catalogue): Promise<RunReport> {
  const whole = testbed.trace();
  const trace = watched ? whole : { ...whole, decisions: undefined };
  return runReport({
    name: 'An MCP client on the page',
    trace,
    judgement: await judge(trace, catalogue.checks),
    faults: testbed.faults.map(({ id }) => id),
    injections: testbed.injections,
    rerun: commandLine(...process.argv.slice(2)),
    durationMs: Math.round(performance.now()),
  });
}

export default function mcp(url: string | undefined, options: McpOptions): Promise<number> {
  const staged = options.case === undefined ? undefined : caseNamed(options.case, options.catalogue);
  const faults = [...(staged?.faults ?? []), ...(options.fault ?? []).map(options.catalogue.faultNamed)];
  const attended = options.headed && !staged;
  return withTarget({ ...options, page: url }, [], discoverPage(url), async (target, settings) => {
    const { browser, onLeftOpen, timeoutMs = attended ? PERSON_MS : undefined } = settings;
    const merchant = staged?.bundled ? withSampleGoods(settings.merchant) : settings.merchant;
    const session = await openSession(
      { ...staged?.shop, merchant, faults, timeoutMs, target, catalogue: options.catalogue, onLeftOpen },
      browser,
    );
    const { testbed } = session;
    try {
      const buyer = createBuyer(testbed, staged?.buyer ?? {});
      const toolbox = pageToolbox(session, () => (attended ? undefined : buyer.confirm()));
      judgeLive(testbed, options.catalogue.checks, (finding) =>
        console.error(findingLines(finding, { steps: [] }, paintFor(process.stderr)).join('\n')),
      );
      await toolbox.list();
      await serve(toolbox, options);
      if (options.out === undefined) return 0;
      const runs = [await reportOn(testbed, !attended, options.catalogue)];
      return conclude(
        { environment: browser.environment, runs },
        { catalogue: options.catalogue, out: options.out, reporter: ['json'] },
      );
    } finally {
      await session.close(false);
    }
  });
}
