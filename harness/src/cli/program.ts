import { Argument, Command, CommanderError, Option } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import { SWAPPABLE } from '../core/parties.ts';
import { redactText } from '../report/secrets/redact.ts';
import { reportFailure } from './failure.ts';
import { gating, judging, list, locking, percent, running, swapping, targeting, wholeNumber } from './options.ts';
import { beginOutput, printError } from './output.ts';

/**
 * A command's code is loaded only when it runs, which keeps every start quick. Its options hold the project's catalogue,
 * unless it is `bare`. It returns the exit code.
 */
function lazily<Args extends unknown[]>(
  load: () => Promise<{ default(...args: Args): number | Promise<number> }>,
  { bare = false } = {},
): (this: Command, ...args: Args) => Promise<void> {
  return async function (...args) {
    (await import('./engine.ts')).tuneEngine();
    if (!bare) this.setOptionValue('catalogue', await (await import('../setup/project.ts')).loadCatalogue(this.opts()));
    process.exitCode = await (await load()).default(...args);
  };
}

export const program: Command = new Command('seamline')
  .description(manifest.description)
  .version(manifest.version)
  .exitOverride()
  .configureOutput({ outputError: (message, write) => write(redactText(message)) });

running(
  swapping(gating(program.command('run')))
    .description('run scenarios, by default the bundled ones')
    .argument('[scenarios...]', 'files, folders or names of bundled scenarios')
    .option('--fault <id>', 'switch a fault on', list)
    .option('--watch', 'run again whenever a scenario or the config is saved')
    .option('--repeat <n>', 'run each scenario this many times', wholeNumber(1, 100_000))
    .option('--pass-rate <percent>', 'with --repeat, the share of runs that has to pass (default: 100)', percent),
).action(lazily(() => import('./commands/run.ts')));

running(
  gating(program.command('check'))
    .description('find what a URL offers, or read a file, and judge it')
    .argument('[url-or-file]', 'by default, the targets of the config')
    .addOption(new Option('--as <party>', 'look for this party alone').choices(SWAPPABLE))
    .option('--probe <name>', 'run only these probes, or folders of them', list)
    .option('--step <n>', 'of one probe, play only this step and the way to it', wholeNumber(1))
    .option('--case <n,…>', 'of that step, try only these cases; 0 for none', (text) =>
      text.split(',').map(wholeNumber(0)),
    )
    .option('--jwks <file>', "pin the keys that may sign the agent's card"),
).action(lazily(() => import('./commands/check.ts')));

program
  .command('init')
  .description('write a config and a first scenario for what a URL offers')
  .argument('[url]', 'with --ci it may be left out, and only the workflow is written')
  .option('--start <command>', 'what starts your server (default: for a local URL, a guess from package.json)')
  .option('--ci', 'also write a GitHub workflow')
  .option('--release <date>', "the UCP release to speak (default: the profile's own)")
  .option('--allow-orders', "let it fill the page's cart, to learn more; it never places an order")
  .action(lazily(() => import('./commands/init.ts')));

swapping(targeting(program.command('up')))
  .description('serve the testbed and the studio, and judge whatever traffic arrives')
  .option(
    '--port <n>',
    "the studio's port, with the parties on those after it; 0 takes any",
    wholeNumber(0, 65_500),
    4400,
  )
  .option('--host <address>', 'serve a class on this address: each learner gets a testbed of their own')
  .option('--fault <id>', 'switch a fault on', list)
  .option('--currency <code>', "what Seamline's shop sells in, such as EUR")
  .option('--gate <scope>', "keep a scope's operations for signed-in buyers", list)
  .option('--tls', 'serve HTTPS, under a throwaway CA whose path is printed')
  .option('--lenient', 'let the business serve clients that break the spec in known ways')
  .action(lazily(() => import('./commands/up.ts')));

judging(program.command('tap'))
  .description('pass requests on to your servers unchanged, and judge them')
  .usage('[options] [PORT=URL...] [-- <command...>]')
  .argument('[pairs...]', 'a port to listen on and the server behind it, by default the taps of the config')
  .addOption(
    new Option('--caller <party>', 'who calls your checkout, where the traffic does not show it').choices([
      'assistant',
      'agent',
      'page',
    ]),
  )
  .option('--baseline <file>', 'accept the findings that this file lists, and fail on those that have gone')
  .option('--update-baseline', 'write what is found to the baseline')
  .action(lazily(() => import('./commands/tap.ts')));

running(
  swapping(targeting(program.command('eval')), ['page'])
    .description('give your assistant tasks, and judge what it does')
    .usage('[options] [cases...] -- <command...>')
    .argument('[cases...]', 'files, folders or names of bundled cases, by default all that are bundled')
    .option('--tools <file>', "a webmcp-evals file of tools, in place of a page's")
    .option('--repeat <n>', 'run each case this many times', wholeNumber(1, 100_000), 1)
    .option('--time-limit <seconds>', 'how long the assistant may take for a case', wholeNumber(1, 86_400), 120),
).action(lazily(() => import('./commands/eval.ts')));

targeting(program.command('mcp'))
  .description("offer a page's WebMCP tools as an MCP server")
  .argument('[url]', 'by default, our own shop')
  .option('--http <port>', 'serve Streamable HTTP on loopback, and not stdio; 0 takes any port', wholeNumber(0, 65_535))
  .option('--case <name>', 'take the buyer, the shop and the faults from this case')
  .option('--fault <id>', 'switch a fault on', list)
  .option('--headed', "show the browser, and leave the page's questions to you")
  .option('--timeout <ms>', 'the longest wait for the page (default: 10000, or 120000 if headed)', wholeNumber(1))
  .option('--out <folder>', 'write a report there at the end')
  .action(lazily(() => import('./commands/mcp.ts')));

program
  .command('list')
  .description('list the checks, faults or bundled scenarios')
  .addArgument(new Argument('[what]').choices(['checks', 'faults', 'scenarios']).default('checks'))
  .action(lazily(() => import('./commands/list.ts'), { bare: true }));

program
  .command('explain')
  .description('explain a check or a fault')
  .argument('<id>')
  .action(lazily(() => import('./commands/explain.ts')));

running(
  program
    .command('prove')
    .description('show that each check fails under its faults and passes without them')
    .argument('[ids...]', 'only the checks or faults whose id starts like this'),
).action(lazily(() => import('./commands/prove.ts')));

running(
  swapping(targeting(program.command('fuzz')))
    .description('generate journeys, and shrink one that fails to a minimal scenario')
    .option('--runs <n>', 'how many journeys', wholeNumber(1), 100)
    .option('--max-failures <n>', 'stop after this many different failures', wholeNumber(1, 1000), 1)
    .option('--browser', 'begin each journey on the page')
    .option('--fault <id>', 'switch a fault on in every journey', list)
    .option('--baseline <file>', 'accept the findings that this file lists'),
).action(lazily(() => import('./commands/fuzz.ts')));

locking(program.command('snapshot'))
  .description("write a lock file of a target's tools, card, profile and key ids")
  .argument('[url]', 'by default, the target of the lock file or of the config')
  .option('--route <path>', 'a further page whose tools to lock', (path, earlier: string[] = []) => [...earlier, path])
  .addOption(new Option('--as <party>', 'look for this party alone').choices(SWAPPABLE))
  .action(lazily(() => import('./commands/snapshot.ts')));

locking(program.command('diff'))
  .description('report how a target has drifted from its lock file, and fail if that breaks callers')
  .argument('[url-or-lock]', 'by default, the target of the lock file or of the config')
  .action(lazily(() => import('./commands/diff.ts')));

judging(program.command('report'))
  .description('render saved JSON reports, and merge shards')
  .argument('[reports...]', 'files, or the folders that hold them (default: that of --out)')
  .action(lazily(() => import('./commands/report.ts')));

program
  .command('doctor')
  .description('check that this machine can run Seamline')
  .action(lazily(() => import('./commands/doctor.ts')));

for (const command of program.commands)
  command
    .option('--config <file>', 'the config to read (default: seamline.yaml, if there is one)')
    .option('--json', 'print the result or the error as JSON, and nothing else');

/** Runs the command that `process.argv` names, and sets the exit code. */
export async function runProgram(): Promise<void> {
  beginOutput();
  try {
    await program.parseAsync();
  } catch (error) {
    if (!(error instanceof CommanderError)) process.exitCode = reportFailure(error);
    else if (error.exitCode === 0) process.exitCode = 0;
    else {
      // Commander has written its message to standard error.
      process.exitCode = 2;
      printError(redactText(error.message.replace(/^error: /, '')), 2);
    }
  }
}
