// The forms of UCP's answers. Each answer is [status, body].
export const version = '2026-04-08';

export const envelope = (name) => ({ version, capabilities: { [`dev.ucp.shopping.${name}`]: [{ version }] } });
export const error = (code, content, severity, path) => ({ type: 'error', code, content, severity, path });

/** The request was understood, and the shop says no. */
export const refusal = (code, content) => [
  200,
  { ucp: { version, status: 'error' }, messages: [error(code, content, 'unrecoverable')] },
];

export const failure = (status, code, content) => [status, { code, content }];
export const invalid = (content) => failure(400, 'invalid_request', content);

/** Whether a value has a shape: a type's name, a test, or an object of shapes. An absent value has every shape. */
export function fits(value, shape) {
  if (value === undefined) return true;
  if (typeof shape === 'string') return typeof value === shape;
  if (typeof shape === 'function') return shape(value);
  return value?.constructor === Object && Object.entries(shape).every(([name, one]) => fits(value[name], one));
}

export const listOf = (shape) => (value) => Array.isArray(value) && value.every((one) => fits(one, shape));
export const having = (names, shape) => (value) => fits(value, shape) && names.every((name) => name in value);
export const atLeast = (least) => (value) => Number.isInteger(value) && value >= least;
