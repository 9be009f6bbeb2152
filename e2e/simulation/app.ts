// The app that is simulated: its users, permissions and mutators.
import { defineMutators } from '#protocol';
import type { Auth } from '#server';

export const mutators = defineMutators({
  claim: async (tx, { key }: { key: string }) => {
    const note = await tx.get(key);
    if (note?.owner) tx.reject('taken', `${note.owner} has it.`);
    tx.set(key, { ...note, owner: tx.user.id });
    return tx.user.id;
  },
  move: async (tx, { from, to }: { from: string; to: string }) => {
    const note = await tx.get(from);
    if (!note) tx.reject('absent', 'There is nothing to move.');
    tx.delete(from);
    tx.set(to, note);
  },
});

export function mayRead(user: string, space: string): boolean {
  return user === 'ada' || !space.startsWith('private');
}

export function mayWrite(user: string, key: string): boolean {
  return user !== 'bob' || key !== 'note/2';
}

export const auth: Auth = {
  authenticate: (token) => ({ id: token }),
  authorize: ({ user, space, key }) => (key ? mayWrite(user.id, key) : mayRead(user.id, space)),
};
