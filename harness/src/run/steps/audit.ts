import { at, stringAt } from '@seamline/protocols/json';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import * as z from 'zod';
import type { CheckoutRequest } from '../../assistant/buying/shopper.ts';
import { auditPage } from '../../assistant/page/audit.ts';
import { pagesRead } from '../../checks/readings/audit/page.ts';
import { SAMPLE_SIZE, sampleOf } from '../../checks/readings/audit/sample.ts';
import { catalogProducts } from '../../checks/readings/audit/ucp.ts';
import { type Need, need } from '../../discovery/need.ts';
import { type StepContext, type StepKind, stepKind } from './step.ts';

const PARTS = ['catalog', 'page', 'plain-page', 'checkouts'] as const;
type Part = (typeof PARTS)[number];

async function ask({ assistant }: StepContext, request: CheckoutRequest): Promise<unknown> {
  const channel = assistant.channels[await assistant.transport()];
  return (await assistant.shop(channel, { ...request, audit: true })).body;
}

async function searchCatalog(context: StepContext): Promise<void> {
  const { shop, trace } = context.testbed;
  // Words that find several products need not find all.
  const searches = [
    shop.broadQuery ? { query: shop.broadQuery } : [],
    { filters: { price: { min: 0 } } },
    shop.query ? { query: shop.query } : [],
  ].flat();
  for (const body of searches) {
    await ask(context, { operation: 'search_catalog', body: { ...body, pagination: { limit: 50 } } });
    if (sampleOf(trace()).length === SAMPLE_SIZE) return;
  }
}

async function readPage(context: StepContext): Promise<void> {
  const { target, urls } = context.testbed;
  // A page without tools is no party of the target's, but it still shows prices.
  const plain = target?.misses.find(({ shows }) => shows === 'no tools')?.url;
  const start = !target || target.mocks || target.page ? urls.page : plain;
  if (start) await auditPage(await context.page(), context.testbed, start);
}

async function openCheckouts(context: StepContext): Promise<void> {
  const { trace } = context.testbed;
  // An id that only the page has given may be unknown to the business, which is then right to refuse it.
  const deliberate = catalogProducts(trace()).length === 0 || undefined;
  for (const { id: item } of sampleOf(trace())) {
    if (!item) continue;
    const body = { line_items: [{ item: { id: item }, quantity: 1 }] };
    const checkout = await ask(context, { operation: 'create_checkout', body, deliberate });
    const id = stringAt(checkout, 'id');
    if (id && at(checkout, 'status') !== 'canceled') await ask(context, { operation: 'cancel_checkout', id });
  }
}

const ofBusiness = (capability: string): Need[] => ['checkout', 'profile', 'direct', need('capability', capability)];

const STEPS: Record<Part, { run(context: StepContext): Promise<void>; needs: Need[] }> = {
  catalog: { run: searchCatalog, needs: ofBusiness(CAPABILITY.search) },
  page: { run: readPage, needs: ['page'] },
  'plain-page': {
    run: async (context) => (pagesRead(context.testbed.trace()).length === 0 ? readPage(context) : undefined),
    needs: ['checkout'],
  },
  checkouts: { run: openCheckouts, needs: ofBusiness(CAPABILITY.checkout) },
};

export const audit: StepKind = stepKind(
  { audit: z.enum(PARTS).describe('Asks one side of the shop about a sample of products. The result is {products}') },
  async (step, context) => {
    await STEPS[step.audit].run(context);
    return { value: { products: sampleOf(context.testbed.trace()).map(({ title }) => title) } };
  },
  (step) => STEPS[step.audit].needs,
);
