import { at, walk } from '@seamline/protocols/json';
import type { Need } from '../../discovery/need.ts';
import type { Gap } from '../../report/model/parts.ts';
import { type Merchant, NOTHING_TO_BUY, SAMPLE_IDS, withSampleGoods } from '../../testbed/merchant/goods.ts';
import type { Target } from '../../testbed/target/target.ts';
import { isBundled } from './find.ts';
import type { Scenario } from './load.ts';

function namesSampleItem({ steps }: Scenario): boolean {
  let found = false;
  walk(
    steps.map(({ written }) => written),
    (value) => {
      found ||= SAMPLE_IDS.has(value);
    },
  );
  return found;
}

/** Why a bundled scenario can be played only with the sample goods, if that is so. A team's own is written for theirs. */
export function needsSampleGoods(scenario: Scenario, merchant: Merchant | undefined): string | undefined {
  if (!merchant?.changed.length || !isBundled(scenario.file)) return undefined;
  const needs: Need[] = [
    ...scenario.needs,
    ...scenario.steps.flatMap(({ needs, written }) => (written.onlyIfYours ? [] : needs)),
  ];
  if (needs.includes('mock') || scenario.shop?.currency || scenario.findings.length > 0 || namesSampleItem(scenario))
    return 'It is written for the sample goods, which "merchant" in the config replaces.';
  const names = needs.flatMap((one) => (typeof one === 'object' && one.kind === 'shop' ? one.name : []));
  const lacking = names.find((name) => at(merchant.details, ...name.split('.')) === undefined);
  return lacking && `merchant.catalog has nothing to serve as shop.${lacking}.`;
}

/**
 * Why a bundled scenario is not played. To buy a sample product where the feed has nothing to buy would pass for a
 * test of the feed. And a team's page or agent in front of our checkout knows nothing of the sample goods.
 */
export function goodsGap(
  scenario: Scenario,
  merchant: Merchant | undefined,
  target: Target | undefined,
): Gap | undefined {
  if (!merchant || target?.checkout || !isBundled(scenario.file)) return undefined;
  if (merchant.details.item === undefined) return { reason: NOTHING_TO_BUY, offered: true };
  const reason = target && needsSampleGoods(scenario, merchant);
  return reason ? { reason, offered: false } : undefined;
}

export function merchantFor(scenario: Scenario | undefined, merchant: Merchant | undefined): Merchant | undefined {
  return scenario && needsSampleGoods(scenario, merchant) ? withSampleGoods(merchant) : merchant;
}
