import { columns } from '../../report/text/terminal.ts';
import { readListing } from '../../setup/saved-listing.ts';

type Rows = { entry: { id: string } & Record<string, unknown>; cells: string[] }[];

const LISTINGS = {
  checks: (): Rows => readListing().checks.map((entry) => ({ entry, cells: [entry.level, entry.rule] })),
  faults: (): Rows =>
    readListing().faults.map((entry) => ({ entry, cells: [entry.check ?? entry.kind ?? '', entry.summary] })),
  async scenarios(): Promise<Rows> {
    const [{ scenarioFiles }, { loadScenario }, { CATALOGUE }] = await Promise.all([
      import('../../run/scenario/find.ts'),
      import('../../run/scenario/load.ts'),
      import('../../setup/catalogue.ts'),
    ]);
    return scenarioFiles([]).map((file) => {
      const { id, name, description } = loadScenario(file, CATALOGUE);
      return { entry: { id, name, description, file }, cells: [name] };
    });
  },
};

export default async function list(what: keyof typeof LISTINGS, options: { json?: boolean }): Promise<number> {
  const rows = await LISTINGS[what]();
  const lines = (): string => columns(rows.map(({ entry, cells }) => [entry.id, ...cells])).join('\n');
  console.log(
    options.json
      ? JSON.stringify(
          rows.map(({ entry }) => entry),
          null,
          2,
        )
      : lines(),
  );
  return 0;
}
