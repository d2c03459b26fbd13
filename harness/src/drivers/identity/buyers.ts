import * as z from 'zod';

/** The `as` of a step that carries no token. */
export const GUEST = 'guest';

const text = z.string().min(1);

/** A buyer is known by an access token that was obtained elsewhere, or by what they sign in with. */
export const BUYER = z.union(
  [z.strictObject({ token: text }), z.strictObject({ username: text, password: text })],
  'A buyer has a token, or a username and a password.',
);

/** The buyers whom a scenario can act as, by name. Different names are different people. */
export type Buyers = Record<string, z.output<typeof BUYER>>;

/** What a buyer types and answers on the authorization server's pages. */
export interface SignIn {
  username: string;
  password: string;
  approves: boolean;
}

/** Takes the buyer from an authorization request to the URL at which the server sends them back to the client. */
export type Escort = (url: string, signIn: SignIn) => Promise<URL>;
