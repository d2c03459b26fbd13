import { TransportError } from '../ucp/errors.ts';
import { SIGNATURE_CODES, type SignatureReading } from './http-verify.ts';

/** Throws UCP's error for a signature that fails. */
export function requireValid({ failure }: SignatureReading): void {
  if (failure) throw new TransportError(SIGNATURE_CODES[failure.step], `The signature fails: ${failure.reason}.`);
}
