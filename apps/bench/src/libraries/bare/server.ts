import { Server } from 'socket.io';
import type { Pair } from '../../shared/data.js';
import { ChangeLog } from '../change-log.js';
import type { Start } from '../contract.js';

const PAGE_SIZE = 2000;

export const start: Start = async ({ http }) => {
  const log = new ChangeLog();
  const io = new Server(http, { transports: ['websocket'] });
  io.on('connection', (socket) => {
    socket.on('pull', (from: number, done: () => void) => {
      for (let at = from; at < log.cursor; ) {
        const { pairs, cursor } = log.since(at, PAGE_SIZE);
        socket.emit('page', JSON.stringify(pairs), cursor);
        at = cursor;
      }
      done();
    });
    socket.on('push', (pairs: Pair[], done: () => void) => {
      log.write(pairs);
      socket.broadcast.emit('page', JSON.stringify(pairs), log.cursor);
      done();
    });
  });
  return {
    async write(pairs): Promise<void> {
      log.write(pairs);
      io.emit('page', JSON.stringify(pairs), log.cursor);
    },
    read: async (key) => log.get(key),
  };
};
