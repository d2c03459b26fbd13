import { A2A } from '../checks/a2a/index.ts';
import { HANDOFF } from '../checks/handoff/index.ts';
import { OAUTH } from '../checks/ucp/identity/protocol.ts';
import { UCP } from '../checks/ucp/index.ts';
import { WEBMCP } from '../checks/webmcp/index.ts';
import type { Catalogue, Protocol } from '../core/check/catalogue.ts';
import { createCatalogue } from '../core/check/catalogue.ts';
export const PROTOCOLS: readonly Protocol[] = [OAUTH, WEBMCP, A2A, UCP, HANDOFF];

/** Ours alone. The command line and the API take the project's, from `loadCatalogue`. */
export const CATALOGUE: Catalogue = createCatalogue(PROTOCOLS);
