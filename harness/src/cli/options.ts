import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Catalogue } from '../core/check/catalogue.ts';
import { DIRECT_TRANSPORTS, type DirectTransport } from '../core/config/format.ts';
import { PARTY_TABLE, SWAPPABLE } from '../core/parties.ts';
import { unknownWord } from '../core/spelling.ts';
import type { FailOn } from '../report/model/parts.ts';
import type { Shard } from '../report/model/report.ts';
import { flagsOf } from './flags.ts';

const REPORTERS = ['list', 'json', 'html', 'junit', 'markdown', 'github'] as const;
export type Reporter = (typeof REPORTERS)[number];

/** What every command is handed beside its own options. */
export interface ProjectOptions {
  config?: string;
  json?: boolean;
  /** Ours, with the checks and faults that the config adds. */
  catalogue: Catalogue;
}

export interface JudgingOptions extends ProjectOptions {
  out: string;
  reporter: Reporter[];
  failOn?: FailOn[];
  verbose?: boolean;
  baseline?: string;
  updateBaseline?: boolean;
  /** The options that a `Rerun:` line carries. */
  flags?: string[];
}

export interface RunningOptions extends JudgingOptions {
  seed?: number;
  shard?: Shard;
  passRate?: number;
  workers?: number;
  timeout?: number;
  headed?: boolean;
  freshContexts?: boolean;
  browserServer?: string;
  transport?: DirectTransport;
  webmcp?: 'native' | 'polyfill';
}

export function wholeNumber(least: number, most = 2 ** 31 - 1): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Expected a whole number from ${least} to ${most}.`);
  };
}

/** `90`, `90%` and `0.9` are the same. A bare 1 could be all or almost nothing. */
export function percent(text: string): number {
  const [, digits, sign] = /^(\d+(?:\.\d+)?)(%?)$/.exec(text) ?? [];
  const value = Number(!sign && Number(digits) < 1 ? `${digits}e2` : digits);
  if (value > 0 && value <= 100 && (sign || Number(digits) !== 1)) return value;
  throw new InvalidArgumentError('Expected a share such as 90%.');
}

/** A list that is given with commas, or by repeating the option. */
export function list(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(',').map((word) => word.trim())];
}

function listOf<Word extends string>(
  kind: string,
  known: readonly Word[],
  defaults?: Word[],
): (text: string, earlier?: Word[]) => Word[] {
  return (text, earlier) =>
    list(text, earlier === defaults ? [] : earlier).map((word) => {
      const match = known.find((one) => one === word);
      if (!match) throw new InvalidArgumentError(unknownWord(kind, word, known));
      return match;
    });
}

/** The options of every command that gives a verdict. */
export function judging(command: Command): Command {
  const defaults: Reporter[] = ['list', 'json'];
  const reporter = new Option('--reporter <names>', `any of ${REPORTERS.join(', ')}`).default(
    defaults,
    defaults.join(),
  );
  return command
    .hook('preAction', () => {
      command.setOptionValue('flags', flagsOf(command));
    })
    .addOption(reporter.argParser(listOf('reporter', REPORTERS, defaults)))
    .option('--out <folder>', 'where report files go', 'seamline-report')
    .option('--fail-on <what>', 'also fail on: warning, untested', listOf('level', ['warning', 'untested']))
    .option('--verbose', 'show every run hop by hop');
}

/** The options of every command that plays scenarios. */
export function running(command: Command): Command {
  return judging(command)
    .option('--seed <n>', 'fixes ids and generated values (default: random)', wholeNumber(0))
    .option('--workers <n>', 'runs at a time (default: by the cores, or 6 to 12 on your parties)', wholeNumber(1, 256))
    .option('--timeout <ms>', 'the longest wait for any answer (default: 10000)', wholeNumber(1))
    .addOption(
      new Option('--transport <name>', 'how to call the business, where a scenario does not say').choices(
        DIRECT_TRANSPORTS,
      ),
    )
    .option('--headed', 'show the browser')
    .option('--fresh-contexts', 'give each run a new browser context, also on our own page')
    .option('--browser-server <url>', 'use the browser of a Playwright server, by its ws:// URL')
    .addOption(
      new Option('--webmcp <runtime>', "the browser's own WebMCP, or the polyfill").choices(['native', 'polyfill']),
    );
}

/** The options of every command that may meet a party that is not ours. */
export function targeting(command: Command): Command {
  return command
    .option('--release <date>', "the UCP release to speak with your business (default: its profile's own)")
    .option('--allow-orders', 'permit orders, tools that write, and any message to an agent');
}

function shard(text: string): Shard {
  const [index = 0, total = 0] = /^\d{1,4}\/\d{1,4}$/.test(text) ? text.split('/').map(Number) : [];
  if (index >= 1 && index <= total) return { index, total };
  throw new InvalidArgumentError('Expected a shard such as 2/4.');
}

/** The options of the commands that a team gates its CI on. */
export function gating(command: Command): Command {
  return targeting(command)
    .option('--baseline <file>', 'accept the findings that this file lists, and fail on those that have gone')
    .option('--update-baseline', 'write what is found to the baseline')
    .option('--shard <i/n>', 'take only this share of the runs; "seamline report" merges the shares', shard);
}

/** The options of the commands that use a lock file. */
export function locking(command: Command): Command {
  return command
    .option('--lock <file>', 'the lock file', 'seamline.lock.json')
    .option('--timeout <ms>', 'the longest wait for any answer (default: 10000)', wholeNumber(1));
}

/** A flag for each party that the user's own can replace. */
export function swapping(command: Command, parties = SWAPPABLE): Command {
  for (const party of parties) command.option(`--${party} <url>`, `your ${PARTY_TABLE[party].yours} in place of ours`);
  return command;
}
