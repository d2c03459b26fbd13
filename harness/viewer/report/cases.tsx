import type { JSX } from 'preact';
import { ASPECT_TITLES, ASPECTS, fraction, intervalText, type Rate } from '../../src/report/model/rates.ts';
import { Pane } from '../ui/pane.tsx';
import { TableHead } from '../ui/table-head.tsx';
import { Link, listOf } from './address.tsx';
import { overview } from './data.ts';

function toneOfRate(rate: Rate | undefined): string {
  if (!rate) return 'muted';
  return rate.passed === rate.of ? 'good' : 'bad';
}

/** How often an assistant passed each case of `eval`, and in which aspect it went wrong. */
export function Cases(): JSX.Element | null {
  const { cases = [], runs } = overview;
  if (cases.length === 0) return null;
  const repeated = runs.length > cases.length;
  const aspects = ASPECTS.map((aspect) => ASPECT_TITLES[aspect]);
  return (
    <section id="cases" class="stack">
      <h2>Cases</h2>
      <Pane label="How often each case passed" class="framed">
        <table class="table cases">
          <TableHead names={['case', 'passed', ...(repeated ? ['95 % interval'] : []), ...aspects]} />
          <tbody>
            {cases.map((one) => (
              <tr key={one.id}>
                <th scope="row">
                  <Link to={listOf('runs', `case-${one.id}`)} from="cases">
                    {one.name}
                  </Link>
                </th>
                <td>
                  <span class={`badge ${toneOfRate(one)}`}>{fraction(one)}</span>
                </td>
                {repeated && <td class="muted">{intervalText(one)}</td>}
                {ASPECTS.map((aspect) => (
                  <td key={aspect} class={`rate ${toneOfRate(one[aspect])}`}>
                    {fraction(one[aspect])}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Pane>
    </section>
  );
}
