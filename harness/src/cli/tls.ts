import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { throwawayCertificates } from '../net/certificates.ts';
import type { Certificates } from '../net/listener.ts';

/** Makes certificates, and keeps the CA's in a file for clients to trust until this process ends. No key is written. */
export async function prepareTls(): Promise<{ certificates: Certificates; caPath: string }> {
  const certificates = await throwawayCertificates();
  const folder = mkdtempSync(join(tmpdir(), 'seamline-ca-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  const caPath = join(folder, 'ca.pem');
  writeFileSync(caPath, `${certificates.ca}\n`);
  return { certificates, caPath };
}
