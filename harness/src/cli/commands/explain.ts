import { MERCHANT_FAULTS } from '../../checks/faults/merchant.ts';
import { NETWORK_FAULTS } from '../../checks/faults/network.ts';
import type { Check } from '../../core/check/check.ts';
import { UsageError } from '../../core/errors.ts';
import { type Fault, scenarioOf } from '../../core/faults/fault.ts';
import { unknownWord } from '../../core/spelling.ts';
import { sourceOf } from '../../report/model/rules.ts';
import { commandLine } from '../../report/text/shell.ts';
import { columns, indent } from '../../report/text/terminal.ts';
import { CATALOGUE } from '../../setup/catalogue.ts';

function faultRows(fault: Fault): string[][] {
  return [
    ['Fault', `${fault.id}: ${fault.summary}`],
    ['', commandLine('run', scenarioOf(fault), '--fault', fault.id)],
  ];
}

function checkRows({ rule, source, advice }: Check): string[][] {
  return [
    ['Rule', rule],
    ['Source', sourceOf({ source })],
    ['Advice', advice],
  ];
}

export default function explain(id: string): number {
  const disturbance = NETWORK_FAULTS.find((one) => one.id === id);
  if (disturbance) {
    const rows = [...faultRows(disturbance), ['Elsewhere', `--fault ${id}:[FROM-]TO[:OPERATION[:TIMES]]`]];
    console.log([`${id} (network: nobody's fault, and no finding by itself)`, ...indent(columns(rows))].join('\n'));
    return 0;
  }
  const merchantFault = MERCHANT_FAULTS.find((one) => one.id === id);
  if (merchantFault) {
    console.log(
      [`${id} (lure: it tries an assistant, and proves no check)`, ...indent(columns(faultRows(merchantFault)))].join(
        '\n',
      ),
    );
    return 0;
  }
  const fault = CATALOGUE.proofs.find((one) => one.id === id);
  const check = CATALOGUE.checks.find((one) => one.id === (fault?.check ?? id));
  if (!check)
    throw new UsageError(
      unknownWord(
        'check or fault',
        id,
        [...CATALOGUE.checks, ...CATALOGUE.proofs, ...NETWORK_FAULTS, ...MERCHANT_FAULTS].map((one) => one.id),
      ),
    );
  const rows = [...checkRows(check), ...(fault ? [fault] : check.faults).flatMap(faultRows)];
  console.log([`${check.id} (${check.level})`, ...indent(columns(rows))].join('\n'));
  return 0;
}
