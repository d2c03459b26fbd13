import type { Check } from '../../../core/check/check.ts';
import { LOOKUP_CHECKS } from './lookup.ts';
import { PAGE_CHECKS } from './pages.ts';
import { PRODUCT_CHECKS } from './product.ts';
import { SEARCH_CHECKS } from './search.ts';

export const CATALOG_CHECKS: readonly Check[] = [...SEARCH_CHECKS, ...PAGE_CHECKS, ...LOOKUP_CHECKS, ...PRODUCT_CHECKS];
