import * as z from 'zod';

type Schema = z.core.$ZodType;

/** An edit to some nodes of the model, wherever in a schema they occur. */
export interface Change {
  nodes: readonly Schema[];
  apply(current: Schema): Schema;
}

/** Keeps the refinements, which `.extend()` and `.omit()` refuse to do. */
function withDefinition<Node extends Schema>(node: Node, parts: Partial<Node['_zod']['def']>): Node {
  return z.clone(node, { ...node._zod.def, ...parts });
}

function reshape(nodes: z.ZodObject | readonly z.ZodObject[], edit: (shape: z.ZodRawShape) => z.ZodRawShape): Change {
  return {
    nodes: [nodes].flat(),
    apply: (current) =>
      current instanceof z.ZodObject ? withDefinition(current, { shape: edit(current.shape) }) : current,
  };
}

/** Adds members to objects, or replaces those of the same name. */
export function add(nodes: z.ZodObject | readonly z.ZodObject[], members: z.ZodRawShape): Change {
  return reshape(nodes, (shape) => ({ ...shape, ...members }));
}

export function drop(nodes: z.ZodObject | readonly z.ZodObject[], ...names: string[]): Change {
  return reshape(nodes, (shape) => Object.fromEntries(Object.entries(shape).filter(([name]) => !names.includes(name))));
}

export function swap(node: Schema, replacement: Schema): Change {
  return { nodes: [node], apply: () => replacement };
}

/** A node with each of its children mapped; the same node if none of them changed. */
function mapChildren(node: Schema, map: (child: Schema) => Schema): Schema {
  let changed = false;
  const visit = (child: Schema): Schema => {
    const mapped = map(child);
    changed ||= mapped !== child;
    return mapped;
  };
  const rebuilt = <Node extends Schema>(typed: Node, parts: object): Schema =>
    changed ? withDefinition(typed, parts) : node;

  if (node instanceof z.ZodObject) {
    const members = Object.entries<Schema>(node.shape).map(([name, member]) => [name, visit(member)]);
    return rebuilt(node, { shape: Object.fromEntries(members) });
  }
  if (node instanceof z.ZodArray) return rebuilt(node, { element: visit(node.element) });
  if (node instanceof z.ZodOptional) return rebuilt(node, { innerType: visit(node.unwrap()) });
  if (node instanceof z.ZodUnion) return rebuilt(node, { options: node.options.map(visit) });
  if (node instanceof z.ZodRecord) {
    return rebuilt(node, { keyType: visit(node.keyType), valueType: visit(node.valueType) });
  }
  return node;
}

/** A schema with the changes made in their order. The parts that no change touches are shared with the original. */
export function revise(schema: z.ZodType, changes: readonly Change[]): z.ZodType {
  const done = new Map<Schema, Schema>();
  function visit(node: Schema): Schema {
    const known = done.get(node);
    if (known) return known;
    const changed = changes.reduce(
      (current, { nodes, apply }) => (nodes.includes(node) ? apply(current) : current),
      node,
    );
    const result = mapChildren(changed, visit);
    done.set(node, result);
    return result;
  }
  const result = visit(schema);
  return result instanceof z.ZodType ? result : schema;
}
