/** The `as` of a step that carries no token. */
export const GUEST = 'guest';

/** What a buyer types and answers on the authorization server's pages. */
export interface SignIn {
  username: string;
  password: string;
  approves: boolean;
  /** The kind of field that gets a made-up value, in one form. */
  wrong?: 'username' | 'password' | 'hidden';
  /** In a second visit the sign-in form is filled in for an unknown account, and sent as if it were the next form. */
  skips?: boolean;
}

/** Takes the buyer from an authorization request to the URL at which the server sends them back to the client. */
export type SignInFlow = (url: string, signIn: SignIn) => Promise<URL>;
