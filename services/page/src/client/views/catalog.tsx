import type { JSX } from 'preact';
import type { ProductSummary } from '../../summaries.ts';
import { byHand, cartAction, search } from '../actions.ts';
import { state } from '../state.ts';
import { Form, Link } from './controls.tsx';
import { Picture } from './picture.tsx';

function Offer({ variant }: { variant: ProductSummary['variants'][number] }): JSX.Element {
  const add = (): void => byHand(() => cartAction('add', { item: variant.id }));
  const label = variant.available ? 'Add' : 'Sold out';
  return (
    <p class="offer">
      <strong>{variant.display}</strong>
      <button type="button" disabled={!variant.available} aria-label={`${label}: ${variant.title}`} onClick={add}>
        {label}
      </button>
    </p>
  );
}

export function Home(): JSX.Element {
  return (
    <>
      <section class="hero">
        <h1>Good tea, and the things to make it with</h1>
        <Form class="inline" action={search}>
          <input name="query" type="search" aria-label="Search the shop" placeholder="Mugs, matcha, a teapot…" />
          <button type="submit">Search</button>
        </Form>
      </section>
      {state.products?.length === 0 && <p class="notice">Nothing matches “{state.query}”.</p>}
      <ul class="grid">
        {state.products?.map((product) => (
          <li key={product.id} class="card">
            <Link to={`/products/${encodeURIComponent(product.id)}`}>
              <Picture product={product} />
              <h2>{product.title}</h2>
            </Link>
            <p class="muted">{product.description}</p>
            {product.variants[0] && <Offer variant={product.variants[0]} />}
          </li>
        ))}
      </ul>
    </>
  );
}

export function ProductPage(): JSX.Element | null {
  const { product } = state;
  if (!product) return null;
  return (
    <article class="columns">
      <Picture product={product} />
      <div>
        <h1>{product.title}</h1>
        <p class="muted">{product.description}</p>
        {product.variants.map((variant) => (
          <div key={variant.id} class="variant">
            {variant.title}
            <Offer variant={variant} />
          </div>
        ))}
      </div>
    </article>
  );
}
