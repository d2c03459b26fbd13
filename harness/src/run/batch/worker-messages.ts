import type { BrowserOptions } from '../../assistant/browser/pool.ts';
import { SetupError } from '../../core/errors.ts';
import type { PackedRun } from '../../report/model/packed.ts';
import type { Environment } from '../../report/model/parts.ts';
import type { Secret } from '../../report/secrets/secret.ts';
import type { Plan, RunSettings } from '../play/run.ts';
import type { Scenario, Step } from '../scenario/load.ts';
import { STEP_KINDS } from '../scenario/step-kinds.ts';

/** What a thread is started with. */
export interface WorkerOptions {
  settings: Omit<BrowserOptions, 'executable'> &
    Pick<RunSettings, 'flags' | 'merchant' | 'failOn' | 'timeoutMs' | 'transport' | 'detailed'>;
  secrets: Secret[];
  /** The config that adds to the catalogue, if one does. */
  config?: string;
}

/** A plan with names in place of its kinds of step, which hold functions. */
export interface PostedPlan extends Omit<Plan, 'scenario'> {
  scenario: Omit<Scenario, 'steps'> & { steps: (Omit<Step, 'kind'> & { kind: string })[] };
}

/** An error loses its class between threads, so a `SetupError` travels as its message. */
export type Posted<Value> = { value: Value } | { setup: string };

export interface ThreadCalls {
  run(plan: PostedPlan): Promise<Posted<{ run: PackedRun; environment: Environment }>>;
  close(): Promise<void>;
}

export interface MainCalls {
  ready(): void;
  /** Only the main thread installs a browser, so that no two installations collide. */
  executable(): Promise<Posted<string>>;
}

export async function posted<Value>(work: () => Value | Promise<Value>): Promise<Posted<Value>> {
  try {
    return { value: await work() };
  } catch (error) {
    if (error instanceof SetupError) return { setup: error.message };
    throw error;
  }
}

export function received<Value>(message: Posted<Value>): Value {
  if ('setup' in message) throw new SetupError(message.setup);
  return message.value;
}

export function postedPlan({ scenario, faults, seed }: Plan): PostedPlan {
  const steps = scenario.steps.map((step) => ({ ...step, kind: step.kind.key }));
  return { scenario: { ...scenario, steps }, faults, seed };
}

export function receivedPlan({ scenario, faults, seed }: PostedPlan): Plan {
  const steps = scenario.steps.flatMap((step) =>
    STEP_KINDS.filter(({ key }) => key === step.kind).map((kind) => ({ ...step, kind })),
  );
  return { scenario: { ...scenario, steps }, faults, seed };
}
