import { fork } from 'node:child_process';
import { once } from 'node:events';
import { type BirpcReturn, createBirpc } from 'birpc';
import type { Defer } from './steps.js';

/** Starts a module that calls `serve` in a process of its own, and gives its functions. */
export async function startWorker<Functions extends object>(
  module: URL,
  defer: Defer,
): Promise<BirpcReturn<Functions>> {
  const child = fork(module, {
    execArgv: [...process.execArgv, '--expose-gc'],
    serialization: 'advanced',
    // Whatever a library prints goes to stderr, away from the tables.
    stdio: ['ignore', 2, 2, 'ipc'],
  });
  const worker = createBirpc<Functions>(
    {},
    { post: (message) => child.send(message), on: (listener) => child.on('message', listener), timeout: -1 },
  );
  const exited = once(child, 'exit').then(() => worker.$close(new Error('a benchmark process ended early')));
  defer(async () => {
    if (child.connected) child.disconnect();
    // One that is stuck in a loop never hears of the disconnection.
    const timer = setTimeout(() => child.kill('SIGKILL'), 5000);
    await exited;
    clearTimeout(timer);
  });
  return worker;
}

export function serve(functions: object): void {
  createBirpc(functions, {
    post: (message) => process.send?.(message),
    on: (listener) => process.on('message', listener),
  });
  process.on('disconnect', () => process.exit());
}
