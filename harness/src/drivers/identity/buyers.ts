import * as z from 'zod';

/** The `as` of a step that carries no token. */
export const GUEST = 'guest';

const text = z.string().min(1);

/** The buyers whom a scenario can act as, by name. Different names are different people. */
export const BUYERS = z.record(
  z.string(),
  z.union([
    z.strictObject({ token: text.describe('An access token that was obtained elsewhere') }),
    z.strictObject({ username: text, password: text }),
  ]),
);

export type Buyers = z.output<typeof BUYERS>;

/** What a buyer types and answers on the authorization server's pages. */
export interface SignIn {
  username: string;
  password: string;
  approves: boolean;
}

/** Takes the buyer from an authorization request to the URL at which the server sends them back to the client. */
export type Escort = (url: string, signIn: SignIn) => Promise<URL>;
