import { type Node, parseSync, visitorKeys } from 'oxc-parser';

/** A node of a syntax tree, with its surroundings. */
export interface Place {
  node: Node;
  parent?: Place;
  children: Place[];
  file: string;
  text: string;
}

export function parsed(file: string, source: string): Place {
  function placed(node: Node, parent?: Place): Place {
    const place: Place = { node, parent, children: [], file, text: source.slice(node.start, node.end) };
    const members: (Node | null)[] = (visitorKeys[node.type] ?? []).flatMap((key) => Reflect.get(node, key) ?? []);
    place.children = members.flatMap((member) => (member ? placed(member, place) : []));
    return place;
  }
  const { program, errors } = parseSync(file, source, { preserveParens: false });
  if (errors[0]) throw new Error(`${file}: ${errors[0].message}`);
  return placed(program);
}

export function within(place: Place): Place[] {
  return [place, ...place.children.flatMap(within)];
}

export function isFunction({ node }: Place): boolean {
  return /^(Arrow)?Function(Declaration|Expression)$/.test(node.type);
}

export function functionAround({ parent }: Place): Place | undefined {
  return parent && (isFunction(parent) ? parent : functionAround(parent));
}

/** What a function is called where it is declared. A callback has no name. */
export function nameOf({ node, parent }: Place): string | undefined {
  if (node.type === 'FunctionDeclaration') return node.id?.name;
  return /^(VariableDeclarator|Property|MethodDefinition|PropertyDefinition)$/.test(parent?.node.type ?? '')
    ? parent?.children[0]?.text
    : undefined;
}

/** The function that a call names: in the same file, or else an exported one. */
export function calledBy({ node, children, file }: Place, functions: readonly Place[]): Place | undefined {
  if (node.type !== 'CallExpression') return undefined;
  const named = functions.filter((one) => nameOf(one) === children[0]?.text.replace(/^this\./, ''));
  return (
    named.find((one) => one.file === file) ?? named.find(({ parent }) => parent?.node.type === 'ExportNamedDeclaration')
  );
}

/** What a constant of the same function was set to. */
export function initialValueOf(place: Place): Place | undefined {
  const around = place.node.type === 'Identifier' && functionAround(place);
  if (!around) return undefined;
  return within(around)
    .findLast(
      ({ node, children }) =>
        node.type === 'VariableDeclarator' &&
        node.init &&
        node.end < place.node.start &&
        children[0]?.text === place.text,
    )
    ?.children.at(-1);
}
