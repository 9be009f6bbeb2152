import { describe, IfnewerError, messageOf, safeToAwaitLater, within } from '#protocol';
import type { Access } from './options.js';
import type { Settings } from './settings.js';

/** Runs the app's code. What it throws goes to the log and to `cause`: a client learns only that it failed. */
export async function runHook<Result>(
  { limits, logger }: Settings,
  name: string,
  hook: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    const result = hook();
    if (!(result instanceof Promise)) return await result;
    return await within(limits.hookTime, result, () => {
      throw new Error(`It took over ${limits.hookTime} ms (limits.hookTime).`);
    });
  } catch (cause) {
    if (cause instanceof IfnewerError && cause.code === 'unavailable') throw cause;
    logger.error(`ifnewer: ${name} failed: ${JSON.stringify((cause as Error)?.stack ?? messageOf(cause))}`);
    throw new IfnewerError('hook-failed', `On the server, ${name} failed. The server's log has the cause.`, {
      cause,
    });
  }
}

export async function isAllowed(settings: Settings, access: Access): Promise<boolean> {
  return runHook(settings, 'authorize', async () => {
    const allowed: unknown = await settings.auth?.authorize({ ...access, get: safeToAwaitLater(access.get) });
    if (allowed && allowed !== true) throw new Error(`It must give true or false, not ${describe(allowed)}.`);
    return allowed === true;
  });
}
