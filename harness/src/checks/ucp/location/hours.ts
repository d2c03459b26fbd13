import { at, stringAt } from '@seamline/protocols/json';
import { clockIn } from '@seamline/protocols/ucp/locations';
import { type Check, fail, PASS, quoted, ucp, type Verdict } from '../../../core/check/check.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { locationCalls } from '../../readings/business/locations.ts';
import { parts, textAt } from '../../readings/business/parts.ts';

function* scheduleFlaws(location: Located): Iterable<Verdict> {
  for (const interval of [...parts(location, 'hours'), ...parts(location, 'exception_hours')]) {
    const opens = stringAt(interval.value, 'opens');
    if (opens && opens === at(interval.value, 'closes'))
      yield fail(interval, `An interval opens and closes at ${opens}. A whole day is 00:00 to 23:59.`);
  }
  const exceptions = parts(location, 'exception_hours')
    .map((place) => ({ place, from: textAt(place.value, 'valid_from'), through: textAt(place.value, 'valid_through') }))
    .sort((one, other) => one.from.localeCompare(other.from));
  for (const [index, { place, from, through }] of exceptions.entries()) {
    const earlier = exceptions[index - 1];
    if (from > through) yield fail(place, `An exception runs from ${from} back to ${through}.`);
    else if (!earlier || earlier.through < from) continue;
    else if (earlier.from !== from || earlier.through !== through)
      yield fail(place, `The exception from ${from} overlaps the one from ${earlier.from} to ${earlier.through}.`);
    else if ([earlier.place, place].some(({ value }) => !at(value, 'opens')))
      yield fail(place, `The closure from ${from} shares its dates with another exception.`);
  }
}

export const hoursValid: Check = {
  id: 'ucp/location-hours-valid',
  level: 'error',
  rule: 'A location has one IANA timezone in every answer. No interval opens when it closes, and exceptions run forwards and overlap only as shifts with equal dates.',
  source: ucp('location > Operating Hours'),
  advice: "Store a zone such as America/New_York with each store, and never convert its hours to the caller's.",
  *judge(trace) {
    const zones = new Map<unknown, string>();
    const real = new Map<string, boolean>();
    for (const location of locationCalls(trace).flatMap(({ locations }) => locations)) {
      const [id, zone] = [at(location.value, 'id'), stringAt(location.value, 'timezone')];
      yield* scheduleFlaws(location);
      if (zone === undefined) continue;
      const [place, earlier = zone] = [inside(location, 'timezone'), zones.get(id)];
      zones.set(id, earlier);
      real.set(zone, real.get(zone) ?? clockIn(zone) !== undefined);
      if (!real.get(zone)) yield fail(place, `${quoted(zone)} is no zone of the IANA database.`);
      else if (zone !== earlier)
        yield fail(place, `${quoted(id)} was in ${quoted(earlier)}, and is now in ${quoted(zone)}.`);
      else yield PASS;
    }
  },
  faults: [
    faultIn('ucp/locations', 'timezone-as-offset', "The business gives an offset for a store's timezone.", {
      response: [{ set: '$.locations[*].timezone', to: 'UTC-05:00' }],
    }),
  ],
};
