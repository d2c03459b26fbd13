import * as z from 'zod';

const text = z.string().min(1);

/** A buyer is known by an access token that was obtained elsewhere, or by what they sign in with. */
export const BUYER = z.union(
  [z.strictObject({ token: text }), z.strictObject({ username: text, password: text })],
  'A buyer has a token, or a username and a password.',
);

/** The buyers whom a scenario can act as, by name. Different names are different people. */
export type Buyers = Record<string, z.output<typeof BUYER>>;
