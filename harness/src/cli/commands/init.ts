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
import { UsageError } from '../../core/errors.ts';
import { writeStoredFile } from '../../core/files/stored-file.ts';
import { discoverOrigin } from '../../discovery/discover.ts';
import { foundAt } from '../../discovery/summary.ts';
import { proposeMessages } from '../../features/init/messages.ts';
import { STARTER_FILES, starterConfig, starterScenario } from '../../features/init/starter.ts';
import { proposeTools } from '../../features/init/tools.ts';
import { visitPage } from '../../features/init/visit.ts';
import { redactStored, redactText } from '../../report/secrets/redact.ts';
import { commandLine } from '../../report/text/shell.ts';
import { columns, indent, paragraphs, printable } from '../../report/text/terminal.ts';
import { requireUrl } from '../../setup/config/load.ts';
import { withVariables } from '../../setup/config/secrets.ts';
import { profileProblem } from '../../testbed/target/profile-access.ts';
import type { Target } from '../../testbed/target/target.ts';
import { type TargetOptions, withTarget } from '../target.ts';

const PURPOSES = {
  config: 'the config, with each guess marked',
  scenario: 'a first scenario',
  profile: "the assistant's profile, to host where a remote shop can fetch it",
  key: 'its private key, which git ignores',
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

export default async function init(place: string, options: TargetOptions): Promise<number> {
  const url = requireUrl(place);
  const taken = [STARTER_FILES.config, STARTER_FILES.scenario, STARTER_FILES.profile].find(existsSync);
  if (taken) throw new UsageError(`${taken} exists already, and init overwrites nothing. Move it away first.`);
  const { target, visit } = await withTarget(
    options,
    [],
    (config, settings) => discoverOrigin(url, config, settings),
    async (found, settings) => ({ target: found, visit: found.page && (await visitPage(found, settings)) }),
  );
  const tools = visit && proposeTools(visit);
  const messages = proposeMessages(target.agent?.document);
  const { item = visit?.product?.id, query = visit?.product?.title ?? (visit?.query || item) } = target.shop;
  const config = starterConfig(
    { ...target, shop: { ...target.shop, item, query } },
    tools?.entries ?? [],
    messages.entries,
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
  process.stdout.write(
    redactText(
      paragraphs([
        ['Found', ...indent(columns(foundAt(target).map(({ party, url, summary }) => [party, url, summary])))],
        ['Wrote', ...indent(columns(written.map((name) => [STARTER_FILES[name], PURPOSES[name]])))],
        needed.length > 0 ? ['Still needed', ...indent(needed.map(printable))] : [],
        ['Next', ...indent(next)],
      ]),
    ),
  );
  return 0;
}
