import type { Entry } from 'ifnewer';
import type { Airport } from '../shared/model.js';

/** The airports that contain every word. An exact code comes first, then those with a note. */
export function search(airports: readonly Entry<Airport>[], query: string): Entry<Airport>[] {
  const words = query.toLowerCase().split(/[\s,]+/);
  const code = query.trim().toUpperCase();
  const rank = ({ key, value }: Entry<Airport>): number => (key === code ? 0 : value.note ? 1 : 2);
  return airports
    .filter(({ key, value: { name, city, state, note = '' } }) => {
      const text = `${key} ${name} ${city} ${state} ${note}`.toLowerCase();
      return words.every((word) => text.includes(word));
    })
    .sort((first, second) => rank(first) - rank(second));
}
