import type { HttpRequest } from '@seamline/protocols/http';
import { UsageError } from '../errors.ts';
import type { Fault } from '../faults/fault.ts';
import type { Party } from '../parties.ts';
import { PARTY_TABLE } from '../parties.ts';
import { unknownWord } from '../spelling.ts';
import type { Reader } from '../trace/facts.ts';
import { grouped } from '../trace/lookup.ts';
import type { Label, Trace } from '../trace/trace.ts';
import type { Attempt } from './attempt.ts';
import type { ListedCheck } from './check.ts';
/** A protocol may know that a request goes to a party of its own. */
export type Recognised = Pick<Label, 'operation'> & { to?: Party };
export type Recogniser = (request: HttpRequest, to: Party) => Recognised | undefined;

/** All that Seamline knows of one protocol. */
export interface Protocol {
  /** It labels the protocol's exchanges, and begins the ids of its checks. */
  id: string;
  title: string;
  /** Makes what tells its requests from others. One is made for each trace, and is shown every request in order. */
  recogniser?(): Recogniser;
  reader?: Reader;
  /** What became of its requests. A pass rests on that. */
  attempts?(trace: Trace): Iterable<Attempt>;
  checks: readonly ListedCheck[];
  /** Those of its faults that prove no check. */
  faults?: readonly Fault[];
  /** The fault for an id that carries arguments, if it is one of this protocol's. */
  faultFor?(id: string): Fault | undefined;
}

/** A fault with the check that it proves. */
export type Proof = Fault & { check: string; own?: true };

/** The protocols that the engine is handed. It imports none. */
export interface Catalogue {
  /** By the protocol's id. */
  titles: Record<string, string>;
  /** Where one message fails several, the earliest is the root finding. */
  checks: readonly ListedCheck[];
  proofs: readonly Proof[];
  /** The proofs, and the faults that prove no check. */
  faults: readonly Fault[];
  readers: readonly Reader[];
  /** Where a config adds to it: what it is without that, and the paths of the config and its modules. */
  extends?: { base: Catalogue; config: string; modules: string[] };
  faultNamed(id: string): Fault;
  /** Makes what labels the requests of one trace. The first protocol that recognises a request has it. */
  labeller(): (request: HttpRequest, to: Party) => Label & { to: Party };
  /** Alike attempts are given once. */
  attemptsIn(trace: Trace): Attempt[];
}

export function createCatalogue(protocols: readonly Protocol[]): Catalogue {
  const listed = protocols.flatMap(({ checks }) => checks);
  const checks = [...listed.filter(({ secondary }) => !secondary), ...listed.filter(({ secondary }) => secondary)];
  const proofs = checks.flatMap(({ id, own, faults }) => faults.map((fault) => ({ ...fault, check: id, own })));
  const faults = [...proofs, ...protocols.flatMap((protocol) => protocol.faults ?? [])];
  return {
    titles: Object.fromEntries(protocols.map(({ id, title }) => [id, title])),
    checks,
    proofs,
    faults,
    readers: protocols.flatMap(({ reader }) => reader ?? []),
    faultNamed(id) {
      const fault = faults.find((one) => one.id === id) ?? protocols.map((one) => one.faultFor?.(id)).find(Boolean);
      if (fault) return fault;
      throw new UsageError(
        unknownWord(
          'fault',
          id,
          faults.map((one) => one.id),
        ),
      );
    },
    labeller() {
      const recognisers = protocols.map(({ id, recogniser }) => ({ protocol: id, recognise: recogniser?.() }));
      return (request, to) => {
        const [label] = recognisers.flatMap(({ protocol, recognise }) => {
          const found = recognise?.(request, to);
          return found ? { protocol, to, ...found } : [];
        });
        return (
          label ?? {
            protocol: PARTY_TABLE[to].protocol,
            to,
            operation: `${request.method} ${new URL(request.url).pathname}`,
          }
        );
      };
    },
    attemptsIn(trace) {
      const all = protocols.flatMap((protocol) => [...(protocol.attempts?.(trace) ?? [])]);
      const alike = grouped(
        all,
        ({ party, operation, outcome, deliberate }) => `${party} ${operation} ${outcome} ${deliberate}`,
      );
      return [...alike.values()].flatMap(([first]) => first ?? []);
    },
  };
}
