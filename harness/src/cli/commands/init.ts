import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { generateSigningKey, type SigningKey } from '@seamline/protocols/signatures/keys';
import {
  DEFAULT_CAPABILITIES,
  platformProfile,
  platformProfilePath,
  platformProfiles,
} from '@seamline/protocols/ucp/profile';
import { BASE_RELEASE, releaseOf } from '@seamline/protocols/ucp/releases/index';
import { readSigningKey } from '../../core/config/keys.ts';
import { isLocalName } from '../../core/config/url.ts';
import { WEB_SERVERS } from '../../core/config/web-server.ts';
import { UsageError } from '../../core/errors.ts';
import { writeStoredFile } from '../../core/files/stored-file.ts';
import { discoverOrigin } from '../../discovery/discover.ts';
import { foundAt } from '../../discovery/summary.ts';
import { IGNORE_FILE, ignoreReports } from '../../features/init/ignore.ts';
import { proposeMessages } from '../../features/init/messages.ts';
import { guessStart } from '../../features/init/start-command.ts';
import {
  PAYMENT_VARIABLES,
  STARTER_FILES,
  type Surroundings,
  starterConfig,
  starterScenario,
} from '../../features/init/starter.ts';
import { proposeTools } from '../../features/init/tools.ts';
import { visitPage } from '../../features/init/visit.ts';
import { repositoryRoot, workflowPath } from '../../features/init/workflow.ts';
import type { Found } from '../../report/model/parts.ts';
import { withStatus } from '../../report/reporters/progress.ts';
import { redact, redactStored } from '../../report/secrets/redact.ts';
import { commandLine } from '../../report/text/shell.ts';
import { columns, indent, paragraphs, printable } from '../../report/text/terminal.ts';
import { requireUrl } from '../../setup/config/load.ts';
import { configPath } from '../../setup/config/path.ts';
import { withVariables } from '../../setup/config/secrets.ts';
import { profileProblem } from '../../testbed/target/profile-access.ts';
import type { Target } from '../../testbed/target/target.ts';
import { printResult } from '../output.ts';
import { type TargetOptions, withTarget } from '../target.ts';
import { refuseToOverwrite, writeWorkflow } from './init-ci.ts';

interface InitOptions extends TargetOptions {
  start?: string;
  ci?: boolean;
}

const PURPOSES = {
  workflow: 'a GitHub workflow',
  config: 'the config, with each guess marked',
  scenario: 'a first scenario',
  profile: "the assistant's profile, to host where a remote shop can fetch it",
  key: 'its private key, which git ignores',
  ignore: 'a line that keeps seamline-report out of git',
};

/** A key that is there already is kept, since a hosted profile may name it. */
function assistantKey(): SigningKey {
  const path = STARTER_FILES.key;
  if (existsSync(path)) return readSigningKey(path);
  const key = generateSigningKey();
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(join(dirname(path), '.gitignore'), '*\n');
  writeFileSync(path, JSON.stringify({ ...key.jwk, ...key.privateKey.export({ format: 'jwk' }) }), { mode: 0o600 });
  return key;
}

/** The assistant's profile in the release that it would speak with this business. */
function profileFor({ agreed }: Target): string {
  const release = releaseOf(agreed) ?? BASE_RELEASE;
  const profiles = platformProfiles(platformProfile(DEFAULT_CAPABILITIES, [assistantKey().jwk]), true);
  return `${JSON.stringify(profiles.get(platformProfilePath(release)), null, 2)}\n`;
}

/** The config's own servers come before a guess, and nothing is guessed for a shop on another machine. */
function serverFor(url: string, { start, config }: InitOptions): Surroundings['server'] {
  const { hostname, origin, pathname } = new URL(url);
  const command = start ?? (isLocalName(hostname) && !config ? guessStart(repositoryRoot()) : undefined);
  return command === undefined ? undefined : { command, url: origin + pathname, isGuess: start === undefined };
}

interface Summary {
  found: Found[];
  wrote: { file: string; purpose: string }[];
  needed: string[];
  next: string[];
}

function print(options: InitOptions, summary: Summary): number {
  const { found, wrote, needed, next } = redact(summary, { exchanges: [] });
  const sections = {
    Found: columns(found.map(({ party, url, summary }) => [party, url, summary])),
    Wrote: columns(wrote.map(({ file, purpose }) => [file, purpose])),
    'Still needed': needed.map(printable),
    Next: next,
  };
  const text = paragraphs(
    Object.entries(sections).map(([title, lines]) => (lines.length > 0 ? [title, ...indent(lines)] : [])),
  );
  printResult(options, { ok: true, found, wrote, needed, next }, text.trimEnd());
  return 0;
}

function initWorkflow(options: InitOptions): number {
  const config = configPath(options);
  if (!options.ci || !config || options.start !== undefined)
    throw new UsageError('Give the URL of your shop, as in: seamline init localhost:3000');
  const { file, needed } = writeWorkflow(config);
  return print(options, { found: [], wrote: [{ file, purpose: PURPOSES.workflow }], needed, next: [] });
}

export default async function init(place: string | undefined, options: InitOptions): Promise<number> {
  if (place === undefined) return initWorkflow(options);
  if (options.start?.trim() === '') throw new UsageError('--start takes a command, such as "npm run dev".');
  const url = requireUrl(place);
  const workflows = options.ci ? [workflowPath(repositoryRoot())] : [];
  refuseToOverwrite([STARTER_FILES.config, STARTER_FILES.scenario, STARTER_FILES.profile, ...workflows]);
  const server = serverFor(url, options);
  if (server?.isGuess)
    console.error(
      `Unless ${server.url} answers, "${server.command}" is run to start it. --start names another command.`,
    );
  const webServer =
    server && WEB_SERVERS.parse({ command: server.command, url: server.url, reuseExistingServer: true });
  const { target, visit } = await withTarget(
    { ...options, url, webServer },
    [],
    (config, settings) => discoverOrigin(url, config, settings),
    async (found, settings) => ({
      target: found,
      visit: found.page && (await withStatus("Trying the page's tools", () => visitPage(found, settings))),
    }),
  );
  const tools = visit && proposeTools(visit);
  const messages = proposeMessages(target.agent?.document);
  const { item = visit?.product?.id, query = visit?.product?.title ?? (visit?.query || item) } = target.shop;
  const config = starterConfig(
    { ...target, shop: { ...target.shop, item, query } },
    tools?.entries ?? [],
    messages.entries,
    { server, withoutKey: isLocalName(new URL(url).hostname) && Boolean(server ?? options.ci) },
  );

  if (target.checkout) writeStoredFile(STARTER_FILES.profile, profileFor(target));
  writeStoredFile(STARTER_FILES.scenario, redactStored(starterScenario(target)));
  const { text, advice } = withVariables(config);
  writeStoredFile(STARTER_FILES.config, text);

  const written = (['config', 'scenario', 'profile', 'key'] as const).slice(0, target.checkout ? undefined : 2);
  const problem = target.checkout && (profileProblem(target) ?? target.barred);
  const needed = [...advice, ...(problem?.split('\n') ?? []), ...(tools?.needed ?? []), ...messages.needed];
  // It may hold secrets from the environment, so it is not written out again.
  if (options.config) needed.push(`Copy what ${options.config} sets, such as headers or before, into the new config.`);
  const next = [commandLine('check'), commandLine('run', STARTER_FILES.scenario)];
  if (tools?.buys) next.push(commandLine('run', 'journeys/page-alone', '--allow-orders'));
  const wrote = written.map((name) => ({ file: STARTER_FILES[name], purpose: PURPOSES[name] }));
  if (ignoreReports()) wrote.push({ file: IGNORE_FILE, purpose: PURPOSES.ignore });
  if (options.ci) {
    const workflow = writeWorkflow(STARTER_FILES.config, target.checkout && Object.values(PAYMENT_VARIABLES));
    wrote.push({ file: workflow.file, purpose: PURPOSES.workflow });
    needed.push(...workflow.needed);
    if (!server && isLocalName(new URL(url).hostname))
      needed.push('Name what starts your shop under "webServer", since nothing runs in CI by itself.');
  }
  return print(options, { found: foundAt(target), wrote, needed, next });
}
