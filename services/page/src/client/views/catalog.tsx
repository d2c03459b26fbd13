import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { pathTo } from '../../route.ts';
import type { ProductSummary } from '../../summaries.ts';
import { cartAction } from '../actions.ts';
import { visit } from '../navigation.ts';
import { boot, state } from '../state.ts';
import { Button, Form, Link } from './controls.tsx';
import { Disclosures } from './disclosures.tsx';
import { Picture } from './picture.tsx';

function Offer({ variant }: { variant: ProductSummary['variants'][number] }): JSX.Element {
  const label = variant.available ? 'Add' : 'Sold out';
  return (
    <p class="offer">
      <strong>{variant.display}</strong>
      <Button
        disabled={!variant.available}
        aria-label={`${label}: ${variant.title}`}
        action={() => cartAction('add', { item: variant.id })}
      >
        {label}
      </Button>
    </p>
  );
}

/** Of several variants, the buyer chooses one on the product's page. */
function CardOffer({ product: { id, title, from, variants } }: { product: ProductSummary }): JSX.Element | null {
  const [first] = variants;
  if (!first) return null;
  if (variants.length === 1) return <Offer variant={first} />;
  return (
    <p class="offer">
      <strong>{from ? `From ${from}` : first.display}</strong>
      <Button class="quiet" aria-label={`Choose: ${title}`} action={() => visit(pathTo('products', id))}>
        Choose
      </Button>
    </p>
  );
}

/** Shows that Add has worked, where the header has scrolled away. */
function InCart({ variants }: Pick<ProductSummary, 'variants'>): JSX.Element | null {
  const lines = state.cart?.line_items.filter(({ item }) => variants.some(({ id }) => id === item.id)) ?? [];
  if (lines.length === 0) return null;
  return <span class="tag">{lines.reduce((sum, { quantity }) => sum + quantity, 0)} in your cart</span>;
}

function search({ query }: Record<string, string>): Promise<object> {
  return visit(query ? `/?${new URLSearchParams({ q: query })}` : '/').then(() => ({}));
}

export function Home(): JSX.Element {
  const box = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (box.current) box.current.value = state.query ?? '';
  }, [state.route, state.query]);
  return (
    <>
      <section class="hero">
        <h1>{boot.headline ?? boot.shopName}</h1>
        <Form class="inline" action={search}>
          <input
            ref={box}
            name="query"
            type="search"
            maxLength={200}
            aria-label="Search the shop"
            placeholder="Find a product"
          />
          <Button>Search</Button>
        </Form>
      </section>
      {state.products?.length === 0 && (
        <p>
          Nothing matches “{state.query}”. <Link to="/">Show all products</Link>
        </p>
      )}
      <ul class="grid">
        {state.products?.map((product) => (
          <li key={product.id} class="card">
            <Link to={pathTo('products', product.id)}>
              <Picture product={product} />
              <h2>{product.title}</h2>
            </Link>
            <p class="muted">{product.description}</p>
            <Disclosures of={product.disclosures} />
            <CardOffer product={product} />
            <InCart variants={product.variants} />
          </li>
        ))}
      </ul>
      {state.next && (
        <p>
          <Link to={`/?${new URLSearchParams({ q: state.query ?? '', cursor: state.next })}`}>More products</Link>
        </p>
      )}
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
        <Disclosures of={product.disclosures} />
        {product.variants.map((variant) => (
          <div key={variant.id} class="variant">
            <span>
              {variant.title.replace(`${product.title}, `, '')} <InCart variants={[variant]} />
            </span>
            <Offer variant={variant} />
          </div>
        ))}
      </div>
    </article>
  );
}
