/** What a shop asks of a checkout by its own choice, which no spec says. */
export interface Terms {
  /** The members that a checkout needs, such as `buyer.email` or `address.postal_code`. */
  requires?: readonly string[];
  /** The most of the shop's item in a checkout, of lines in one, and of ids in a lookup. */
  limits?: { quantity?: number; lines?: number; lookupIds?: number };
  /** An item that a probe may buy out, and how many of it there are. */
  scarce?: { item: string; stock: number };
  /** Members that make an address one to which the shop does not ship. */
  undeliverable?: Readonly<Record<string, string>>;
  /** An item that only the buyer may order, on the shop's own pages. */
  escalatedItem?: string;
}
