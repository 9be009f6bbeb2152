import { readFile } from 'node:fs/promises';
import { csvParse } from 'd3-dsv';
import type { Server } from 'ifnewer/server';
import type { Airport } from '../shared/model.js';

type Column = 'iata' | 'name' | 'city' | 'state' | 'latitude' | 'longitude';

/** Fills the space on the first start only, so that an airport which someone deleted stays deleted. */
export async function loadAirportsOnce(server: Server): Promise<void> {
  const setup = server.space('setup');
  if (await setup.get('airports-loaded')) return;
  // The package exports only addresses on the web, but ships the files beside its code.
  const file = new URL('../data/airports.csv', import.meta.resolve('vega-datasets'));
  const ops = csvParse<Column>(await readFile(file, 'utf8')).map((row) => {
    const { iata, name, city, state, latitude, longitude } = row;
    const value: Airport = { name, city, state, latitude: Number(latitude), longitude: Number(longitude) };
    return { op: 'set' as const, key: iata, value };
  });
  await server.space('airports').batch(ops);
  await setup.set('airports-loaded', true);
}
