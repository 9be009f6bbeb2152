import { createServer, type Logger, type Server, type ServerOptions } from 'ifnewer/server';

// Every benchmark's Redis runs without persistence, on purpose.
const logger: Logger = {
  warn: (message) => message.includes('no persistence') || console.warn(message),
  error: console.error,
};

export function openServer(options: Omit<ServerOptions, 'auth'>): Promise<Server> {
  return createServer({ ...options, auth: 'none', logger });
}
