import type { Clock } from '@seamline/protocols/http';

export interface Account {
  id: string;
  email: string;
  password: string;
}

export interface IdentityOptions {
  /** Where this service is reached. */
  url: string;
  shopName: string;
  /** The business's origin: the audience of its tokens, and its client id when it asks about one. */
  businessUrl: string;
  accounts: readonly Account[];
  /** The confidential clients' secrets, by client id. Any other platform is a public client. */
  secrets: ReadonlyMap<string, string>;
  /** Also serves an identity provider, whose grants the business takes. */
  withProvider?: boolean;
  clock: Clock;
}
