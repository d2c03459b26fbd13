import type { JSX } from 'preact';
import type { ProductSummary } from '../../summaries.ts';

const LEAF = 'M30 68C26 42 46 28 72 28c0 28-14 46-42 40zM24 76l34-34';

const DRAWINGS: readonly [RegExp, string][] = [
  [/mug/, 'M28 34h38v28a10 10 0 0 1-10 10H38a10 10 0 0 1-10-10zM66 42h5a8 8 0 0 1 0 17h-5M40 27v-7M54 27v-7'],
  [
    /whisk/,
    'M45 78V54h10v24zM45 54C32 44 32 28 40 22M55 54c13-10 13-26 5-32M48 54c-5-12-5-24-1-33M52 54c5-12 5-24 1-33',
  ],
  [/bowl/, 'M22 42h56c0 16-8 25-18 28H40c-10-3-18-12-18-28zM40 70v5h20v-5'],
  [/pot|kettle/, 'M32 72c-9-16-4-32 18-32s27 16 18 32zM28 56 17 44M36 44c0-26 28-26 28 0M47 40v-4h6v4'],
  [/strainer/, 'M24 46h40c0 26-40 26-40 0zM64 46h20M34 52v6M44 52v9M54 52v6'],
  [/timer/, 'M32 24h36M32 76h36M36 24c0 26 28 26 28 52M64 24c0 26-28 26-28 52M44 70h12'],
];

export function Picture({ product }: { product: ProductSummary }): JSX.Element {
  const tint = [...product.id].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % 4;
  return (
    <svg class={`picture tint-${tint}`} viewBox="0 12 100 76" aria-hidden="true">
      <path d={DRAWINGS.find(([pattern]) => pattern.test(product.id))?.[1] ?? LEAF} />
    </svg>
  );
}
