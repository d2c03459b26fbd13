import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { at, isObject, type JsonObject, objectAt, walk } from '@seamline/protocols/json';
import { applyAnnotations } from '@seamline/protocols/ucp/annotations';
import type { Direction } from '@seamline/protocols/ucp/model/schemas';
import { Ajv2020, type ValidateFunction } from 'ajv/dist/2020.js';
import formats from 'ajv-formats';
import { mendDefects } from './defects.ts';

/** The official files of one release, resolved for one direction and operation [overview > Schema Composition]. */
export interface SchemaSet {
  /** The URL that a file's path is relative to. */
  base: string;
  /** The URL of the file that defines a capability. */
  fileOf(capability: string): string | undefined;
  /** The subschema at an absolute reference. */
  lookup(reference: string): unknown;
  validator(reference: string): ValidateFunction;
}

function folderOf(release: string): string {
  const root = process.env.UCP_SCHEMAS;
  if (!root || !existsSync(root)) {
    throw new Error('Set UCP_SCHEMAS to the folder of the official UCP schemas, laid out as <release>/schemas/.');
  }
  const folder = join(root, release, 'schemas');
  if (!existsSync(folder)) throw new Error(`UCP_SCHEMAS (${root}) has no folder for release ${release}.`);
  return folder;
}

function load(release: string, direction: Direction, verb: string): SchemaSet {
  const folder = folderOf(release);
  const ajv = new Ajv2020({ strict: false, validateSchema: false, inlineRefs: false, code: { optimize: false } });
  formats.default(ajv);
  const files = new Map<string, JsonObject>();
  for (const path of readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((one) =>
    one.endsWith('.json'),
  )) {
    const file = objectAt(JSON.parse(readFileSync(join(folder, path), 'utf8')));
    const id = String(file.$id);
    walk(file, (node) => {
      if (!isObject(node)) return;
      if (typeof node.$ref === 'string') node.$ref = new URL(node.$ref, id).href;
      applyAnnotations(node, direction, verb);
    });
    mendDefects(file);
    files.set(id, file);
    ajv.addSchema(file);
  }
  return {
    base: new URL(
      '.',
      [...files.keys()].find((id) => id.endsWith('/schemas/ucp.json')),
    ).href,
    fileOf: (capability) => [...files].find(([, file]) => file.name === capability)?.[0],
    lookup(reference) {
      const [id = '', fragment = ''] = reference.split('#');
      return at(files.get(id), ...fragment.split('/').slice(1));
    },
    validator(reference) {
      const validate = ajv.getSchema(reference);
      if (!validate) throw new Error(`The official schemas of ${release} have no ${reference}.`);
      return validate;
    },
  };
}

const loaded = new Map<string, SchemaSet>();

export function officialSet(release: string, direction: Direction, verb: string): SchemaSet {
  const key = [release, direction, verb].join();
  const set = loaded.get(key) ?? load(release, direction, verb);
  loaded.set(key, set);
  return set;
}

/** Official schemas that one document has to meet together. */
export interface Official {
  set: SchemaSet;
  references: string[];
}

/** What the official schemas object to in a document. */
export function objections({ set, references }: Official, document: unknown): string[] {
  return references.flatMap((reference) => {
    const validate = set.validator(reference);
    return validate(document) ? [] : (validate.errors ?? []).map((error) => `${error.instancePath} ${error.message}`);
  });
}
