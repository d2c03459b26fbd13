import { forgetSecrets } from '../src/report/secrets/secret.ts';

// A secret that an earlier file named would be redacted in this one, and could hide a leak.
forgetSecrets();
