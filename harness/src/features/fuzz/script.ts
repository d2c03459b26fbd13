import { type JsonObject, objectAt, stringAt } from '@seamline/protocols/json';
import { Document, isMap, visit } from 'yaml';
import type { Catalogue } from '../../core/check/catalogue.ts';
import type { ScenarioFile } from '../../run/scenario/format.ts';
import { type Scenario, stepFrom } from '../../run/scenario/load.ts';
import type { Journey, NetworkFault, Oddity } from './journey.ts';
import { discountsOf, lineItem, type Model, record, stepFor } from './model.ts';
import { compare, take } from './moves.ts';
import { agentSteps, sendOddity } from './oddities.ts';
import type { JourneyScope } from './scope.ts';
import { visitPage } from './visit.ts';

/** A journey as the content of a scenario file. */
export interface Script extends Pick<ScenarioFile, 'shop' | 'assistant'> {
  faults?: string[];
  steps: JsonObject[];
}

function stepsOf(journey: Journey, scope: JourneyScope): JsonObject[] {
  const { currency, basket, codes, start, via, moves, oddities } = journey;
  if (scope.agentAlone) return agentSteps(oddities, scope);
  const model: Model = { scope, currency, lines: basket, codes, stage: start, steps: [], last: {} };
  if (!journey.visit) {
    const request = { line_items: basket.map(lineItem), ...discountsOf(codes) };
    record(model, stepFor(model, `create_${start}`, via, { with: request }));
  } else if (!visitPage(model, journey.visit, via)) return model.steps;

  // Nothing else tells what another's business should charge, so its price is compared before the checkout ends.
  const audit = (): void => {
    if (!scope.ours && scope.vias[0]) compare(model, scope.vias[0]);
  };
  // Another's business may take what it should refuse, and the model would then be wrong. There they come last.
  const placeOf = ({ after }: Oddity): number => (scope.ours ? Math.min(after, moves.length) : moves.length);
  const upset = (place: number): void => {
    for (const oddity of oddities) if (placeOf(oddity) === place) sendOddity(model, oddity);
  };
  for (const [place, move] of moves.entries()) {
    upset(place);
    if (move.kind === 'pay' || move.kind === 'cancel') audit();
    take(model, move);
  }
  audit();
  upset(moves.length);
  return model.steps;
}

/** One fault for a hop and an operation, since a second would hit the same requests. */
function faultIds(networkFaults: readonly NetworkFault[], steps: readonly JsonObject[]): string[] {
  const calls = steps.filter((step) => step['agent.send'] ?? step['checkout.call']);
  const aimed = networkFaults.flatMap(({ event, step, behindAgent, times }): [string, string][] => {
    const call = calls[step % calls.length];
    const sent = stringAt(call, 'agent.send');
    const operation = (sent ?? stringAt(call, 'checkout.call'))?.replace('prepare_', 'update_');
    const hop = sent ? (behindAgent ? 'agent-checkout' : 'assistant-agent') : 'assistant-checkout';
    return operation ? [[`${hop}:${operation}`, `${event}:${hop}:${operation}${times > 1 ? `:${times}` : ''}`]] : [];
  });
  return [...new Map(aimed).values()];
}

/** `always` names the faults that every journey has. */
export function scriptOf(journey: Journey, scope: JourneyScope, always: readonly string[]): Script {
  const { currency, assistant, networkFaults } = journey;
  const steps = stepsOf(journey, scope);
  const faults = [...always, ...faultIds(networkFaults, steps)];
  return {
    ...(currency !== 'USD' && { shop: { currency } }),
    ...(Object.keys(assistant).length > 0 && { assistant }),
    ...(faults.length > 0 && { faults }),
    steps,
  };
}

export function scenarioFrom(
  { steps, faults = [], ...settings }: Script,
  name: string,
  catalogue: Catalogue,
): Scenario {
  const variables = Object.assign({ shop: {} }, ...steps.map((step) => objectAt(step, 'save')));
  return {
    ...settings,
    id: name,
    file: name,
    name,
    needs: [],
    findings: [],
    faults: faults.map(catalogue.faultNamed),
    steps: steps.map((step) => stepFrom(step, variables)),
  };
}

/** In the style of a written scenario: a step's inner values each on one line. */
export function yamlOf(script: Script, heading: Pick<ScenarioFile, 'name' | 'description'>): string {
  const document = new Document({ ...heading, ...script }, { aliasDuplicateObjects: false });
  visit(document, {
    Collection(_, node, path) {
      node.flow = path.filter(isMap).length > 1;
    },
  });
  return document.toString({ lineWidth: 0, blockQuote: false, doubleQuotedAsJSON: true });
}
