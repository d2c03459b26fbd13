import type { Check } from '../check.ts';
import { inputMatchesSchema, schemaValid } from './schemas.ts';

export const WEBMCP_CHECKS: readonly Check[] = [schemaValid, inputMatchesSchema];
