import type { Catalogue } from '../../core/check/catalogue.ts';
import type { ListedCheck } from '../../core/check/check.ts';
import { UsageError } from '../../core/errors.ts';
import { type Fault, scenarioOf } from '../../core/faults/fault.ts';
import { unknownWord } from '../../core/spelling.ts';
import { sourceOf } from '../../report/model/rules.ts';
import { commandLine } from '../../report/text/shell.ts';
import { columns, indent } from '../../report/text/terminal.ts';
import { kindOf, listing } from '../../setup/listing.ts';
import type { FaultKind } from '../../setup/saved-listing.ts';
import type { ProjectOptions } from '../options.ts';
import { printResult } from '../output.ts';

function faultRows(fault: Fault): string[][] {
  return [
    ['Fault', `${fault.id}: ${fault.summary}`],
    ['', commandLine('run', scenarioOf(fault), '--fault', fault.id)],
  ];
}

function checkRows({ rule, source, advice }: ListedCheck): string[][] {
  return [['Rule', rule], ['Source', sourceOf({ source })], ...(advice ? [['Fix', advice]] : [])];
}

const PURPOSES: Record<FaultKind, string> = {
  network: "network: nobody's fault, and no finding by itself",
  lure: 'lure: it tries an assistant, and proves no check',
  own: 'your own: it proves no check',
};

function explanation(id: string, { checks, proofs, faults }: Catalogue): { title: string; rows: string[][] } {
  const proof = proofs.find((one) => one.id === id);
  const check = checks.find((one) => one.id === (proof?.check ?? id));
  if (check) {
    const rows = [...checkRows(check), ...(proof ? [proof] : check.faults).flatMap(faultRows)];
    return { title: `${check.id} (${check.level})`, rows };
  }
  const fault = faults.find((one) => one.id === id);
  if (!fault)
    throw new UsageError(
      unknownWord(
        'check or fault',
        id,
        [...checks, ...faults].map((one) => one.id),
      ),
    );
  const kind = kindOf(fault);
  const elsewhere = kind === 'network' ? [['Elsewhere', `--fault ${id}:[FROM-]TO[:OPERATION[:TIMES]]`]] : [];
  return { title: `${id} (${PURPOSES[kind]})`, rows: [...faultRows(fault), ...elsewhere] };
}

export default function explain(id: string, options: ProjectOptions): number {
  const { catalogue } = options;
  const { title, rows } = explanation(id, catalogue);
  const { checks, faults } = listing(catalogue);
  printResult(
    options,
    [...checks, ...faults].find((one) => one.id === id),
    [title, ...indent(columns(rows))].join('\n'),
  );
  return 0;
}
