import { defineMutators } from 'ifnewer';

export const mutators = defineMutators({
  claim: async (tx, { key, owner }: { key: string; owner: string }): Promise<string> => {
    if (await tx.get(key)) tx.reject('taken', 'Someone else has this task.');
    tx.set(key, owner);
    return owner;
  },
});
