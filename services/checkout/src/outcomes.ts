import type { Message } from '@seamline/protocols/ucp/model/primitives';
import type { ShopProduct } from './shop.ts';

type Severity = Extract<Message, { type: 'error' }>['severity'];

export function problem(code: string, content: string, path?: string, severity: Severity = 'recoverable'): Message {
  return { type: 'error', code, content, path, severity };
}

/** The notices that some of these products need, each at the place that shows its product. */
export function disclosures(products: readonly ShopProduct[], pathOf: (index: number) => string): Message[] {
  return products.flatMap(({ disclosure: content }, index) =>
    content ? { type: 'warning', code: 'allergens', presentation: 'disclosure', path: pathOf(index), content } : [],
  );
}

/** A business outcome with no resource to show. It is answered with the error envelope. */
export class Refusal extends Error {
  readonly messages: Message[];

  constructor(code: string, content: string, path?: string) {
    super(content);
    this.messages = [problem(code, content, path, 'unrecoverable')];
  }
}

export function notFound(kind: string, id: string): never {
  throw new Refusal('not_found', `There is no ${kind} ${JSON.stringify(id)}.`);
}
