import { spawn } from 'node:child_process';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const dataDir = join(root, '.data');
/** Where micromamba puts the programs that it installs for this project. */
export const toolsDir = join(dataDir, 'tools');

process.env.PATH = [join(root, 'node_modules/.bin'), process.env.PATH, join(toolsDir, 'bin')].join(delimiter);

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** Set once this process has been asked to stop while a command ran. */
export let interrupted = false;

export function fail(message) {
  console.error(`\n${message}`);
  process.exit(1);
}

/** Runs a command in the project's root and gives its exit code. A request to stop is passed on to it. */
export async function run([command, ...args], env = {}) {
  const child = spawn(command, args, { cwd: root, stdio: 'inherit', env: { ...process.env, ...env } });
  const passOn = (signal) => {
    if (!interrupted) child.kill(signal);
    interrupted = true;
  };
  for (const signal of STOP_SIGNALS) process.on(signal, passOn);
  const code = await new Promise((resolve) => {
    child.once('exit', (exitCode) => resolve(exitCode ?? 1));
    child.once('error', (error) => {
      console.error(`Cannot run ${command}: ${error.message}`);
      resolve(1);
    });
  });
  for (const signal of STOP_SIGNALS) process.off(signal, passOn);
  return code;
}

/** Runs one step of several, and says whether it worked. After a request to stop there is no next step. */
export async function step(command, env) {
  const code = await run(command, env);
  if (interrupted) process.exit(130);
  return code === 0;
}
