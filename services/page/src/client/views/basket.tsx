import type { ComponentChildren, JSX } from 'preact';
import type { Basket } from '../../summaries.ts';

interface BasketProps {
  basket: Basket;
  /** Shown in place of a line's quantity. */
  control?(line: Basket['line_items'][number]): ComponentChildren;
}

export function BasketTable({ basket, control }: BasketProps): JSX.Element {
  return (
    <>
      <table class="basket">
        <tbody>
          {basket.line_items.map((line) => (
            <tr key={line.item.id}>
              <th scope="row">{line.item.title}</th>
              <td>{control?.(line) ?? `× ${line.quantity}`}</td>
              <td>{line.display}</td>
            </tr>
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
      {basket.messages.map((message) => (
        <p key={message} class="notice">
          {message}
        </p>
      ))}
    </>
  );
}
