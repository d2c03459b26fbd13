/** The extension's error codes [ap2-mandates > Error Codes]. */
export type Ap2Code =
  | 'mandate_required'
  | 'agent_missing_key'
  | 'mandate_invalid_signature'
  | 'mandate_expired'
  | 'mandate_scope_mismatch'
  | 'merchant_authorization_invalid'
  | 'merchant_authorization_missing';

export interface Flaw {
  code: Ap2Code;
  /** One sentence. */
  reason: string;
  /** The specs name no code for this flaw, so `code` is only the nearest. */
  approximate?: boolean;
  /** The mandate may be sound, in a form or from an issuer that we cannot verify. */
  unverifiable?: boolean;
}

/** The capability has moved between releases, and kept the end of its name. */
export function listsAp2(capabilities: Iterable<string>): boolean {
  return [...capabilities].some((name) => /^dev\.ucp\..+\.ap2_mandate$/.test(name));
}
