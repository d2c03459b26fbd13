import { isObject, type JsonObject } from '@seamline/protocols/json';
import { type Tool, toolValue } from '@seamline/protocols/webmcp/tool';
import { JOURNEY_TOOLS } from '../../testbed/target/mapping.ts';
import { proposeInput } from './inputs.ts';
import type { Entry, Proposal } from './proposal.ts';
import { proposeResult } from './results.ts';
import { type Role, toolsFor } from './roles.ts';
import type { Visit } from './visit.ts';

/** The `tools` of a config for a page, from what a visit to it showed. */
export function proposeTools({ tools, product, added, outputs, withheld }: Visit): Proposal & { buys: boolean } {
  const needed: string[] = [];
  const first = (role: Role): Tool | undefined => toolsFor(role, tools)[0];
  const [adder, begin, order] = [first('add_to_cart'), first('begin_checkout'), first('place_order')];

  function resultOf(tool: Tool | undefined): JsonObject | undefined {
    const output = tool && outputs.get(tool.name);
    const value = toolValue(output);
    // A result that has UCP's names is read as it is.
    if (!added || output === undefined || (isObject(value) && value.line_items && value.totals)) return undefined;
    return proposeResult(output, added);
  }

  function mapped(step: Role, role: Role, tool: Tool): Entry {
    const { template, missing } = proposeInput(role, tool.inputSchema);
    for (const name of missing) needed.push(`Give tools.${step}.with a value for ${JSON.stringify(name)}.`);
    const cart = role === 'begin_checkout' ? (resultOf(first('view_cart')) ?? resultOf(adder)) : undefined;
    const result = /cart/.test(role) ? resultOf(tool) : cart && { $optional: cart };
    const basis = outputs.has(tool.name) ? 'from its words and one call' : 'from its words; it was not seen working';
    const comment = `guessed ${basis}${role === step ? '' : '. It shows the cart, which serves as the quote'}`;
    return { key: step, value: { tool: tool.name, with: template, ...(result && { result }) }, comment };
  }

  const entries = JOURNEY_TOOLS.map((step): Entry => {
    const role = step === 'begin_checkout' && !begin ? 'view_cart' : step;
    const tool = first(role);
    if (tool) return mapped(step, role, tool);
    if (begin && !order && (step === 'set_delivery' || step === 'place_order'))
      return { key: step, comment: 'not seen, but it may appear once the checkout has begun' };
    return { key: step, value: false, comment: 'guessed: no such tool was seen' };
  });

  if (!product) needed.push('Set shop.item to something in stock. No tool that could be called listed a product.');
  if (!adder) needed.push('No tool seems to add to a cart. If one does, name it in tools.add_to_cart.');
  else if (!added && product && !withheld.includes(adder.name))
    needed.push(`${adder.name} was not seen working. Check tools.add_to_cart and shop.item.`);
  if (!order) needed.push('No tool that places an order was seen. If the page has one, name it in tools.place_order.');
  else if (resultOf(adder))
    needed.push(`Give tools.place_order a result with order.id, currency and totals. ${order.name} was not called.`);
  const buys = Boolean(product && adder && order);
  if (withheld.length > 0) {
    const names = [...new Set(withheld)].join(', ');
    needed.push(
      `Not called, because not read-only: ${names}. To learn the results, and the tools that come with a filled cart, delete these files and run init with --allow-orders. It places no order.`,
    );
  }
  return { entries, needed, buys };
}
