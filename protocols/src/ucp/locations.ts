import geographiclib from 'geographiclib-geodesic';
import { at, listAt, numberAt, stringAt } from '../json.ts';

export const STANDARD_FILTERS: readonly string[] = ['hours', 'amenities', 'items'];
export const STANDARD_TARGETS: readonly string[] = ['point', 'address'];
export const BATCH_LIMIT_CODE = 'batch_limit_applied';

const DAY_MS = 86_400_000;
const DAYS = ['sunday', 'monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday'];

/** The geodesic distance on WGS 84, in metres. It is NaN unless both are points. */
export function metresBetween(one: unknown, other: unknown): number {
  const degrees = (point: unknown, name: string): number => numberAt(point, name) ?? Number.NaN;
  const { s12 = Number.NaN } = geographiclib.Geodesic.WGS84.Inverse(
    degrees(one, 'latitude'),
    degrees(one, 'longitude'),
    degrees(other, 'latitude'),
    degrees(other, 'longitude'),
  );
  return s12;
}

/** A clock in a zone of the IANA database, if there is such a zone. Swedish dates read as ISO 8601. */
export function clockIn(timeZone: string | undefined): Intl.DateTimeFormat | undefined {
  // Runtimes also take an offset, a name in the wrong case, and abbreviations such as PST that the database lacks.
  if (!timeZone || !/^(?![A-Z]{3}$)[A-Z]|^([CEMW]ET|[EHM]ST|GMT|PRC|ROC|ROK|UCT|UTC)$/.test(timeZone)) return undefined;
  try {
    const clock = new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'short' });
    const known = clock.resolvedOptions().timeZone;
    return known !== timeZone && known.toLowerCase() === timeZone.toLowerCase() ? undefined : clock;
  } catch {
    return undefined;
  }
}

const text = (value: unknown, name: string): string => stringAt(value, name) ?? '';

function exceptionsOn(location: unknown, date: string): unknown[] {
  return listAt(location, 'exception_hours').filter(
    (one) => text(one, 'valid_from') <= date && date <= text(one, 'valid_through'),
  );
}

/** The intervals that begin on a local date. */
function intervalsOn(location: unknown, date: string): { opens: string; closes: string }[] {
  const exceptions = exceptionsOn(location, date);
  const regular = listAt(location, 'hours').filter((one) => at(one, 'day') === DAYS[new Date(date).getUTCDay()]);
  return (exceptions.length > 0 ? exceptions : regular).map((one) => {
    const [opens, closes] = [text(one, 'opens'), text(one, 'closes')];
    return { opens, closes: opens === '00:00' && closes === '23:59' ? '24:00' : closes };
  });
}

/** Whether a location is open at an instant, if its schedule says [location > Evaluation]. */
export function isOpenAt(location: unknown, instant: number): boolean | undefined {
  const clock = clockIn(stringAt(location, 'timezone'));
  const [date = '', time = ''] = Number.isNaN(instant) ? [] : (clock?.format(instant).split(' ') ?? []);
  const excepted = exceptionsOn(location, date).length > 0;
  if (Number.isNaN(Date.parse(date)) || !(excepted || at(location, 'hours'))) return undefined;
  // An exception takes over at midnight from the regular hours of the day before.
  const eve = new Date(Date.parse(date) - DAY_MS).toISOString().slice(0, 10);
  const carries = !excepted || exceptionsOn(location, date).some((one) => exceptionsOn(location, eve).includes(one));
  return (
    intervalsOn(location, date).some(({ opens, closes }) => opens <= time && (time < closes || closes < opens)) ||
    (carries && intervalsOn(location, eve).some(({ opens, closes }) => closes < opens && time < closes))
  );
}

export type Criterion = 'distance' | 'hours' | 'amenities';

/** Whether a location meets each criterion of a request that its own members can decide. Undefined if it lacks them. */
export function criteriaMet(location: unknown, request: unknown): Map<Criterion, boolean | undefined> {
  const met = new Map<Criterion, boolean | undefined>();
  const max = numberAt(request, 'distance', 'max');
  if (max !== undefined) {
    const metres = metresBetween(at(request, 'distance', 'center'), at(location, 'geo'));
    met.set('distance', Number.isNaN(metres) ? undefined : metres <= max);
  }
  const instant = stringAt(request, 'filters', 'hours', 'open_at');
  if (instant !== undefined) met.set('hours', isOpenAt(location, Date.parse(instant)));
  const amenities = listAt(request, 'filters', 'amenities').flatMap((one) => stringAt(one) ?? []);
  if (amenities.length > 0)
    met.set(
      'amenities',
      amenities.every((name) => at(location, 'amenities', name) !== undefined),
    );
  return met;
}
