import { at, listAt, stringAt } from '@seamline/protocols/json';
import { type Address, addressesIn, isSameAddress, isSameDoor } from './address.ts';
import { type DealFact, holdsAll, valuesOf } from './fact.ts';
import { about } from './notices.ts';

export const ADDRESS: DealFact<Address> = {
  column: 'address',
  read: addressesIn,
  title: () => 'address',
  show: (address) => Object.values(address).join(', '),
  crosses: holdsAll,
  same: ({ was, is }) => isSameAddress(was, is),
  isAbout: about(/^fulfillment(\.methods)?$|destination/, /address/),
  details: ({ was, is }) =>
    isSameDoor(was, is) ? { level: 'warning', note: 'Only the town differs, which may be another name for it.' } : {},
};

export const OPTION: DealFact<string> = {
  column: 'delivery',
  read({ value }) {
    const groups = listAt(value, 'fulfillment', 'methods').flatMap((method, index) =>
      listAt(method, 'groups').map((group, place) => ({
        id: stringAt(group, 'id'),
        option: stringAt(group, 'selected_option_id') || undefined,
        path: ['fulfillment', 'methods', index, 'groups', place, 'selected_option_id'],
      })),
    );
    return valuesOf(
      groups.map(({ id, option, path }) => [groups.length === 1 ? '' : (id ?? path.join()), option, path]),
    );
  },
  title: () => 'delivery option',
  show: (id) => id,
  crosses: holdsAll,
  harms({ link: { kind, after }, key, was }) {
    // Another address or basket brings other options, and the business may then select one of those.
    const group = OPTION.read(after)?.get(key)?.path.slice(0, -1) ?? [];
    const offered = listAt(after.value, ...group, 'options').map((one) => at(one, 'id'));
    return kind !== 'answer' || offered.length === 0 || offered.includes(was);
  },
  isAbout: about(/^fulfillment(\.methods)?$|groups/, /option|shipping|delivery/),
};
