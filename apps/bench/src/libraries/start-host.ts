import type { Defer } from '../shared/steps.js';
import { startWorker, type Worker } from '../shared/worker.js';
import type { HostFunctions } from './host.js';

export type Host = Worker<HostFunctions>;

export async function startHost(
  options: Parameters<HostFunctions['start']>[0],
  defer: Defer,
): Promise<{ host: Host; url: string }> {
  const host = await startWorker<HostFunctions>(new URL('host.ts', import.meta.url), defer);
  return { host, url: await host.start(options) };
}
