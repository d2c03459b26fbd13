/**
 * `{ ...base, ...more }`, for new members of what is made for each exchange. In Node 20 a literal that adds to a spread gives each
 * object a hidden class of its own, which costs 300 bytes and slows down every later read.
 */
export function extended<Base extends object, More extends object>(base: Base, more: More): Base & More {
  return Object.assign({}, base, more);
}
