// What the app and the server agree on.
import { defineMutators, type Transaction } from 'ifnewer';

/** The demo has no passwords: a user's token is their name. */
export const USERS = ['ada', 'grace', 'guest'] as const;
export const READ_ONLY_USER = 'guest';

export interface Airport {
  name: string;
  city: string;
  state: string;
  latitude: number;
  longitude: number;
  note?: string;
}

export interface Notice {
  code: string;
  text: string;
  seconds: number;
}

/** The space `airports`: each key is an airport's code. */
export type Airports = Record<string, Airport>;

/** The space `crew`. A claim holds the name of whoever is surveying that airport. */
export interface Crew {
  [key: `claim/${string}`]: string;
  [key: `notice/${string}`]: Notice;
  landings: number;
}

async function refuseIfTaken(tx: Transaction<Crew>, code: string): Promise<void> {
  const holder = await tx.get(`claim/${code}`);
  if (holder && holder !== tx.user.id) tx.reject('taken', `${holder} has already claimed ${code}.`);
}

/** Each runs at once in the browser, then again on the server, which decides. */
export const mutators = defineMutators({
  async claim(tx: Transaction<Crew>, code: string): Promise<void> {
    await refuseIfTaken(tx, code);
    tx.set(`claim/${code}`, tx.user.id);
  },
  async release(tx: Transaction<Crew>, code: string): Promise<void> {
    await refuseIfTaken(tx, code);
    tx.delete(`claim/${code}`);
  },
});
