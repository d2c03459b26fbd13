import type { JSX } from 'preact';
import { pathTo } from '../../route.ts';
import { state } from '../state.ts';
import { BasketTable, TermsList, totalOf } from './basket.tsx';
import { Link } from './controls.tsx';

export function OrderPage(): JSX.Element | null {
  const { order } = state;
  if (!order) return null;
  return (
    <section class="panel narrow">
      {order.via === 'agent' && <span class="tag">via agent</span>}
      <h1>Thank you for your order</h1>
      <p class="muted">Order {order.order_id}</p>
      <BasketTable basket={order} />
      <TermsList terms={order.terms} />
    </section>
  );
}

export function OrdersPage(): JSX.Element {
  const { orders } = state;
  return (
    <section class="panel narrow">
      <h1>Your orders</h1>
      {orders?.length === 0 && (
        <p>
          None has been placed in this browser yet. <Link to="/">Browse the shop</Link>
        </p>
      )}
      {orders?.[0] && (
        <ul class="rows orders">
          {orders.map((order) => (
            <li key={order.order_id}>
              <Link to={pathTo('orders', order.order_id)}>Order {order.order_id}</Link>
              <div class="muted">
                {order.line_items.map(({ item, quantity }, index) => (
                  <div key={index}>
                    {quantity} × {item.title}
                  </div>
                ))}
              </div>
              <strong>Total {totalOf(order)}</strong>
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
