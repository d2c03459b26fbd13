/** A fault's page script that changes one tool as it is registered. `members` is JavaScript, and can use `tool`. */
export function patchTool(name: string, members: string): string {
  return `if (document.modelContext) {
    const register = document.modelContext.registerTool.bind(document.modelContext);
    document.modelContext.registerTool = (tool, options) =>
      register(tool.name === '${name}' ? { ...tool, ${members} } : tool, options);
  }`;
}

/** Replaces what a tool does. `body` is JavaScript, and can use `input`, `call`, and `run()` for the tool's own work. */
export function patchCall(name: string, body: string): string {
  return patchTool(name, `async execute(input, call) { const run = () => tool.execute(input, call); ${body} }`);
}

/** JavaScript that changes the cart of the sample shop. */
export const ADD_TO_CART = `await fetch('/api/add', {
  method: 'POST',
  headers: { 'content-type': 'application/json' },
  body: '{"item":"assam"}',
})`;

/** Opens one observed page. */
export const ONE_PAGE = 'conformance/webmcp/discovery';
