import { readListing } from '../../listing.ts';
import { columns } from '../../report/terminal.ts';

type Rows = { entry: { id: string } & Record<string, unknown>; cells: string[] }[];

const LISTINGS = {
  checks: (): Rows => readListing().checks.map((entry) => ({ entry, cells: [entry.level, entry.rule] })),
  faults: (): Rows =>
    readListing().faults.map((entry) => ({ entry, cells: [entry.check ?? entry.kind ?? '', entry.summary] })),
  async scenarios(): Promise<Rows> {
    const [{ scenarioFiles }, { loadScenario }] = await Promise.all([
      import('../../scenario/find.ts'),
      import('../../scenario/load.ts'),
    ]);
    return scenarioFiles([]).map((file) => {
      const { id, name, description } = loadScenario(file);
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
