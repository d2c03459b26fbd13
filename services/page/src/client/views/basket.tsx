import { type ComponentChildren, Fragment, type JSX } from 'preact';
import type { Choice } from '../../checkout-summary.ts';
import { MOST_OF_AN_ITEM } from '../../fields.ts';
import type { Basket, Terms } from '../../summaries.ts';
import { Disclosures } from './disclosures.tsx';

type Line = Basket['line_items'][number];

export function totalOf({ totals }: Basket): string | undefined {
  return totals.find(({ type }) => type === 'total')?.display;
}

export function labelOf({ title, display }: Choice): string {
  return display ? `${title}, ${display}` : title;
}

export function Notices({ texts = [] }: { texts?: readonly string[] }): JSX.Element {
  return (
    <>
      {[...new Set(texts)].map((text) => (
        <p key={text} class="notice">
          {text}
        </p>
      ))}
    </>
  );
}

interface BasketProps {
  basket: Basket;
  /** Shown in place of a line's quantity. */
  control?(line: Line, index: number): ComponentChildren;
}

export function BasketTable({ basket, control }: BasketProps): JSX.Element {
  return (
    <>
      <table class="basket">
        <tbody>
          {basket.line_items.map((line, index) => (
            <Fragment key={`${index} ${line.item.id}`}>
              <tr>
                <th scope="row">{line.item.title}</th>
                <td>{control?.(line, index) ?? `× ${line.quantity}`}</td>
                <td>{line.display}</td>
              </tr>
              {line.disclosures && (
                <tr class="disclosures">
                  <td colSpan={3}>
                    <Disclosures of={line.disclosures} />
                  </td>
                </tr>
              )}
            </Fragment>
          ))}
        </tbody>
        <tfoot>
          {basket.totals.map(({ type, label, display }) => (
            <tr key={label} class={type === 'total' ? 'total' : ''}>
              <th scope="row" colSpan={2}>
                {label}
              </th>
              <td>{display}</td>
            </tr>
          ))}
        </tfoot>
      </table>
      <Disclosures of={basket.disclosures} />
      <Notices texts={basket.messages} />
    </>
  );
}

interface StepperProps {
  line: Line;
  busy?: boolean;
  /** The first button's name, by which scenarios press it. */
  fewer: string;
  step(by: 1 | -1): void;
}

export function Stepper({ line: { item, quantity }, busy, fewer, step }: StepperProps): JSX.Element {
  const button = (name: string, sign: string, by: 1 | -1): JSX.Element => (
    <button
      type="button"
      class="quiet"
      aria-label={`${name} ${item.title}`}
      aria-disabled={busy}
      disabled={by > 0 && quantity >= MOST_OF_AN_ITEM}
      onClick={() => step(by)}
    >
      {sign}
    </button>
  );
  return (
    <span class="stepper">
      {button(fewer, '−', -1)}
      {quantity}
      {button('One more', '+', 1)}
    </span>
  );
}

const TERMS: readonly [keyof Terms, string][] = [
  ['email', 'Contact'],
  ['ships_to', 'Ships to'],
  ['pickup_at', 'Store'],
  ['delivery', 'Shipping'],
  ['pickup', 'Pickup'],
  ['card', 'Payment'],
];

export function TermsList({ terms }: { terms: Terms }): JSX.Element | null {
  const stated = TERMS.filter(([name]) => terms[name]);
  if (stated.length === 0) return null;
  return (
    <dl class="terms">
      {stated.map(([name, label]) => (
        <div key={name}>
          <dt>{label}</dt>
          <dd>{terms[name]}</dd>
        </div>
      ))}
    </dl>
  );
}
