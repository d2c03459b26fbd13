import { CHECKS, FAULTS } from '../../checks/catalogue.ts';
import { scenarioOf } from '../../faults/fault.ts';
import { NETWORK_FAULTS } from '../../faults/network.ts';
import { columns } from '../../report/terminal.ts';

type Listing = { entry: { id: string } & Record<string, unknown>; cells: string[] }[];

const LISTINGS = {
  checks: async (): Promise<Listing> =>
    CHECKS.map(({ id, level, rule, source, advice, faults }) => ({
      entry: { id, level, rule, source, advice, faults: faults.map((fault) => fault.id) },
      cells: [level, rule],
    })),
  faults: async (): Promise<Listing> =>
    [...FAULTS, ...NETWORK_FAULTS.map((fault) => ({ ...fault, check: undefined }))].map((fault) => {
      const { id, summary, culprit, check } = fault;
      const level = CHECKS.find((one) => one.id === check)?.level;
      return {
        entry: { id, summary, culprit, check, level, scenario: scenarioOf(fault) },
        cells: [check ?? 'network', summary],
      };
    }),
  async scenarios(): Promise<Listing> {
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
