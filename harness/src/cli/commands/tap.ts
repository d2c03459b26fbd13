import { once } from 'node:events';
import { existsSync } from 'node:fs';
import type { Finding } from '../../core/check/judge.ts';
import type { Config } from '../../core/config/format.ts';
import { TAPS, tapProblem } from '../../core/config/taps.ts';
import { messageOf, UsageError } from '../../core/errors.ts';
import type { Party } from '../../core/parties.ts';
import { NO_TRAFFIC, type Trace } from '../../core/trace/trace.ts';
import { personalDetailsIn } from '../../features/recording/personal-details.ts';
import { detailOf } from '../../report/detail/detail.ts';
import { checkReport } from '../../report/reporters/check-list.ts';
import { findingLines } from '../../report/reporters/failure-text.ts';
import { runReport } from '../../report/run-report.ts';
import { keepSecret } from '../../report/secrets/secret.ts';
import { commandLine } from '../../report/text/shell.ts';
import { counted, paintFor } from '../../report/text/terminal.ts';
import { knownIn, readBaseline } from '../../report/verdict/baseline.ts';
import { underPolicy } from '../../report/verdict/policy.ts';
import { judgeTaps, type TappedResult } from '../../run/live/tapped.ts';
import { loadConfig, requireUrl } from '../../setup/config/load.ts';
import { withServers } from '../../setup/servers/servers.ts';
import { runInForeground, splitAtDashes } from '../child.ts';
import { conclude } from '../conclude.ts';
import type { JudgingOptions } from '../options.ts';
import { weighed } from '../policy.ts';

interface TapOptions extends JudgingOptions {
  caller?: Party;
}

const EXAMPLE = 'seamline tap 4001=http://localhost:3000 -- npm test';

const UNKNOWN_CALLER =
  'The traffic does not show which party "caller" is. Tap the port of your agent as well, or name the party with --caller.';

/** Pairs on the command line take the place of the config's. */
function tapsFrom(pairs: readonly string[], config: Config): Config['taps'] {
  const taps: Config['taps'] = {};
  for (const pair of pairs) {
    const [, port, url] = /^(\d+)=(.+)$/s.exec(pair) ?? [];
    if (!port || !url) throw new UsageError(`Write each tap as PORT=URL, and a command after "--", as in: ${EXAMPLE}`);
    const problem = port in taps ? 'The port is given twice.' : tapProblem(port, requireUrl(url));
    if (problem) throw new UsageError(`The tap on port ${port}: ${problem}`);
    taps[port] = url;
  }
  if (pairs.length > 0) return TAPS.parse(taps);
  if (Object.keys(config.taps).length > 0) return config.taps;
  throw new UsageError(`Give a port and the URL behind it, or "taps" in the config. For example: ${EXAMPLE}`);
}

/** Prints what the config's levels and the baseline leave of a finding. */
function printer(config: Config, { baseline = config.baseline, updateBaseline }: TapOptions): (one: Finding) => void {
  if (updateBaseline && !baseline)
    throw new UsageError('Name the baseline with --baseline FILE, or "baseline" in the config.');
  const accepted = baseline && (!updateBaseline || existsSync(baseline)) ? readBaseline(baseline) : [];
  const policy = { levels: config.levels, isKnown: knownIn(accepted) };
  return (finding) => {
    const judgement = { checks: [], findings: [finding] };
    const run = runReport({ name: '', rerun: '', durationMs: 0, trace: NO_TRAFFIC, judgement });
    for (const one of underPolicy(run, policy).findings)
      console.error(`\n${findingLines(one, run, paintFor(process.stderr)).join('\n')}`);
  };
}

function keepSecrets({ exchanges }: Trace): void {
  keepSecret(personalDetailsIn(exchanges));
}

/** Says so where a finding is against a sender who is not known. */
function explained(finding: Finding): Finding {
  return finding.culprit === 'caller' ? { ...finding, message: `${finding.message} ${UNKNOWN_CALLER}` } : finding;
}

function scopeOf({ judged, ignored, slowed }: TappedResult): string {
  return [
    `${counted(judged, 'exchange')} judged`,
    ...(ignored > 0 ? [`${ignored} of other kinds passed on`] : []),
    ...(slowed > 0 ? [`${slowed} had to wait for the judge`] : []),
  ].join(', ');
}

const OVERLAPPED =
  'The agent served several requests at once, so what it passed on for those was not compared. Send one at a time.';

function unjudgedIn({ missed }: TappedResult): string | undefined {
  const kinds = [...missed].map(([because, count]) => `${counted(count, 'exchange')} with ${because}`);
  return kinds.length > 0 ? `Passed on without being judged: ${kinds.join('; ')}.` : undefined;
}

/** Waits for the command, or else for Ctrl-C, and gives what went wrong with the command. */
function ending({ taps }: Config, command: readonly string[], { json }: TapOptions): Promise<string | undefined> {
  const ended = command.length > 0 ? runInForeground(command, json) : once(process, 'SIGINT').then(() => undefined);
  const ways = Object.entries(taps).map(([port, url]) => `http://127.0.0.1:${port} → ${url}`);
  console.error(`Tapping ${ways.join(', ')}${command.length > 0 ? '' : '\nCtrl-C stops it, and writes the report.'}`);
  return ended;
}

export default async function tap(words: string[], options: TapOptions): Promise<number> {
  const began = performance.now();
  const { names: pairs, command } = splitAtDashes(words);
  const loaded = loadConfig(options);
  const config = { ...loaded, taps: tapsFrom(pairs, loaded) };
  const print = printer(config, options);
  const { catalogue, caller } = options;
  const tapped = await judgeTaps({ config, catalogue, caller, keepSecrets, onFinding: (one) => print(explained(one)) });

  // The taps are open first, since a server may call through one as it starts.
  const { failure, death } = await withServers(config.webServer, async (requireServers) => {
    const failure = await Promise.race([ending(config, command, options), tapped.lost]);
    // The servers outlast the tap, which may still fetch a document from them.
    await tapped.close();
    return { failure, death: await requireServers().then(() => undefined, messageOf) };
  }).finally(tapped.close);
  const result = await tapped.close();

  const { trace, judgement, judged, ignored } = result;
  const unjudged = unjudgedIn(result);
  const reason = [unjudged, result.overlapped && OVERLAPPED].filter(Boolean).join(' ');
  keepSecrets(trace);
  const run = runReport({
    name: 'Tapped traffic',
    trace,
    judgement: { ...judgement, findings: judgement.findings.map(explained) },
    untested: reason ? { reason, offered: true } : undefined,
    failOn: options.failOn,
    detail: options.reporter.includes('html') ? await detailOf(trace) : undefined,
    rerun: commandLine('tap', ...pairs, ...(options.flags ?? []), ...(command.length > 0 ? ['--', ...command] : [])),
    durationMs: Math.round(performance.now() - began),
  });
  const seen =
    ignored > 0 ? `${counted(ignored, 'request')} passed, none of them UCP, A2A or OAuth` : 'no request came';
  const nothing = `Nothing was judged: ${unjudged ?? `${seen}. Point your client at the tap's port, also where a profile or a card names an endpoint.`}`;
  const outcome = {
    environment: { browser: null, webmcp: null },
    runs: [run],
    problems: failure ? [failure] : undefined,
    interruption: death ?? (judged === 0 && !failure ? nothing : undefined),
  };
  return conclude(weighed(outcome, options), options, (report, shown) => checkReport(report, shown, scopeOf(result)));
}
