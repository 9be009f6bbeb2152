import { expect, invalid } from '#protocol';
import { createServer, type ServerOptions } from '#server';
import type { Context } from '../context.js';
import { startPrivateRedis } from '../private-redis.js';

const DEFAULT_PORT = 3000;

interface ServeFlags {
  port?: number;
  host?: string;
  /** False with `--no-auth`. */
  auth: boolean;
}

function portFrom({ PORT }: NodeJS.ProcessEnv): number {
  if (!PORT) return DEFAULT_PORT;
  expect(/^\d+$/.test(PORT), 'PORT', 'a whole number', PORT);
  return Number(PORT);
}

function toOptions({ config, terminal }: Context, flags: ServeFlags): Omit<ServerOptions, 'redis'> {
  const auth = flags.auth ? config.auth : 'none';
  if (auth === undefined) {
    throw invalid('Give --config FILE with an auth option, or --no-auth to let anyone read and write.');
  }
  const log = (message: string): void => terminal.note(message);
  return {
    ...config,
    auth,
    port: flags.port ?? config.port ?? portFrom(terminal.stdio.env),
    host: flags.host ?? config.host,
    logger: config.logger ?? { warn: log, error: log },
  };
}

export async function serve(context: Context, flags: ServeFlags): Promise<void> {
  const { config, dataFolder, terminal } = context;
  const options = toOptions(context, flags);
  const own = config.redis === undefined ? await startPrivateRedis(dataFolder) : undefined;
  try {
    const server = await createServer({ ...options, redis: own?.url ?? config.redis } as ServerOptions);
    if (own) terminal.note(`Started a private Redis at ${own.url}, with its data in ${dataFolder}.`);
    if (options.auth === 'none')
      terminal.note('No auth: whoever can connect may read and write every space.');
    terminal.printNow([{ url: server.url, redis: own?.url }], ({ url }) => `Listening on ${url}`);
    await terminal.stopped();
    await server.close();
  } finally {
    await own?.stop();
  }
}
