import type { Airport } from '../shared/model.js';

export function formatCount(count: number): string {
  return count.toLocaleString('en-US');
}

export function formatPlace({ city, state }: Airport): string {
  // The data has NA where it knows no city or state.
  return [city, state].filter((part) => part && part !== 'NA').join(', ');
}

export function formatPosition({ latitude, longitude }: Airport): string {
  const north = `${Math.abs(latitude).toFixed(3)}° ${latitude < 0 ? 'S' : 'N'}`;
  return `${north}, ${Math.abs(longitude).toFixed(3)}° ${longitude < 0 ? 'W' : 'E'}`;
}
