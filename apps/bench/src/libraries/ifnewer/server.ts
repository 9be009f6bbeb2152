import type { Value } from '../../shared/data.js';
import { openServer } from '../../shared/server.js';
import { SPACE, type Start } from '../contract.js';

export const start: Start = async ({ http, redis }) => {
  const space = (await openServer({ redis, http })).space(SPACE);
  return {
    async write(pairs): Promise<void> {
      await space.batch(pairs.map(([key, value]) => ({ op: 'set', key, value })));
    },
    read: async (key) => (await space.get(key)) as Value | undefined,
  };
};
