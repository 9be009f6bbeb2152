import { type SpaceHandle, useSpace } from 'ifnewer/react';
import type { Airports, Crew, mutators } from '../shared/model.js';

export function useAirports(): SpaceHandle<Airports> {
  return useSpace<Airports>('airports');
}

export function useCrew(): SpaceHandle<Crew, typeof mutators> {
  return useSpace<Crew, typeof mutators>('crew');
}
