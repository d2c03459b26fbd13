/** A refusal. An agent is told the `message`, which may name ids and inputs, and a person `forPeople`. */
export class ShopError extends Error {
  readonly forPeople: string;

  constructor(message = 'The shop could not do this.', forPeople = message) {
    super(message);
    this.forPeople = forPeople;
  }
}

/** The business knows no such thing, or no longer, or does not show it to this buyer. */
export class NotFound extends ShopError {
  constructor(message?: string) {
    super(message, 'We cannot find this. It may have expired, or belong to an account that is not signed in.');
  }
}

export const EMPTY_CART = 'Your cart is empty.';

export class EmptyCart extends ShopError {
  constructor() {
    super('The cart is empty. Add an item first.', EMPTY_CART);
  }
}

/** For a `catch`: what is gone counts as nothing. */
export function ifGone(error: unknown): undefined {
  if (!(error instanceof NotFound)) throw error;
}

export const TRY_LATER = 'The shop could not do this. Try again later.';
