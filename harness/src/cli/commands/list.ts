import type { Catalogue } from '../../core/check/catalogue.ts';
import { columns } from '../../report/text/terminal.ts';
import type { ConfigOptions } from '../../setup/config/load.ts';
import { configPath } from '../../setup/config/path.ts';
import { type Listing, readListing } from '../../setup/saved-listing.ts';
import { printResult } from '../output.ts';

type Rows = { entry: { id: string } & Record<string, unknown>; cells: string[] }[];

async function catalogueOf(options: ConfigOptions): Promise<Catalogue> {
  return (await import('../../setup/project.ts')).loadCatalogue(options);
}

/** Without a config, what the build saved is all that there is. */
async function listingOf(options: ConfigOptions): Promise<Listing> {
  if (!configPath(options)) return readListing();
  return (await import('../../setup/listing.ts')).listing(await catalogueOf(options));
}

const LISTINGS = {
  checks: async (options: ConfigOptions): Promise<Rows> =>
    (await listingOf(options)).checks.map((entry) => ({ entry, cells: [entry.level, entry.rule] })),
  faults: async (options: ConfigOptions): Promise<Rows> =>
    (await listingOf(options)).faults.map((entry) => ({
      entry,
      cells: [entry.check ?? entry.kind ?? '', entry.summary],
    })),
  async scenarios(options: ConfigOptions): Promise<Rows> {
    const [{ scenarioFiles }, { loadScenario }, catalogue] = await Promise.all([
      import('../../run/scenario/find.ts'),
      import('../../run/scenario/load.ts'),
      catalogueOf(options),
    ]);
    return scenarioFiles([]).map((file) => {
      const { id, name, description } = loadScenario(file, catalogue);
      return { entry: { id, name, description, file }, cells: [name] };
    });
  },
};

export default async function list(
  what: keyof typeof LISTINGS,
  options: ConfigOptions & { json?: boolean },
): Promise<number> {
  const rows = await LISTINGS[what](options);
  const lines = columns(rows.map(({ entry, cells }) => [entry.id, ...cells]));
  printResult(
    options,
    rows.map(({ entry }) => entry),
    lines.join('\n'),
  );
  return 0;
}
