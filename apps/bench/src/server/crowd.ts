// A process that holds thousands of sockets.
import { SPACE } from '../libraries/contract.js';
import { deferred, sleep, timed, wallClock } from '../shared/clock.js';
import { chunksOf, type Pair, type Value } from '../shared/data.js';
import { serve } from '../shared/worker.js';
import { ask, firstValue, gatewaySocket, newSocket } from './wire.js';

interface Member {
  /** Resolves when the client is connected and has heard that nothing is newer. */
  connect(): Promise<unknown>;
  disconnect(): unknown;
}

const members: Member[] = [];
let awaited = { revision: -1, left: 0, ...deferred<number>() };

function onChange(value: Value | undefined): void {
  if (value?.revision === awaited.revision && --awaited.left === 0) awaited.resolve(wallClock());
}

const JOIN = {
  ours(url: string): Member {
    const socket = gatewaySocket(url);
    let cursor = 0;
    socket.on('change', (change) => {
      cursor = change.clock;
      onChange(firstValue(change));
    });
    return {
      async connect(): Promise<void> {
        const reply = await ask(socket.connect(), 'pull', { space: SPACE, cursor });
        if (!reply?.end) throw new Error('A pull did not end with its first page.');
        cursor = reply.cursor;
      },
      disconnect: () => socket.disconnect(),
    };
  },

  bare(url: string): Member {
    const socket = newSocket(url);
    let cursor = 0;
    socket.on('page', (page: string, next: number) => {
      cursor = next;
      onChange((JSON.parse(page) as Pair[])[0]?.[1]);
    });
    return {
      connect: () => socket.connect().emitWithAck('pull', cursor),
      disconnect: () => socket.disconnect(),
    };
  },
};

const crowd = {
  async gather(kind: keyof typeof JOIN, url: string, count: number): Promise<void> {
    for (const group of chunksOf(Array(count).keys(), 250)) {
      const joined = group.map(() => JOIN[kind](url));
      await Promise.all(joined.map((member) => member.connect()));
      members.push(...joined);
    }
  },

  /** Gives the time at which the last member saw this revision. */
  receive(revision: number): Promise<number> {
    awaited = { revision, left: members.length, ...deferred<number>() };
    return awaited.promise;
  },

  async reconnect(): Promise<number> {
    for (const member of members) member.disconnect();
    await sleep(1000 + members.length / 5);
    return timed(() => Promise.all(members.map((member) => member.connect())));
  },
};

export type CrowdFunctions = typeof crowd;
serve(crowd);
