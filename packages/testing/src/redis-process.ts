import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Socket } from 'node:net';
import { IfnewerError, messageOf, quote } from '#protocol';

const BINARIES = ['redis-server', 'valkey-server'];
const READY = /Ready to accept connections|Sentinel ID is/;
const LOG_TAIL = 1000;

// The shell's input ends when this process does, even by SIGKILL, where no exit handler would run.
const WATCHDOG = 'read -r _ || { kill "$1"; [ -z "$2" ] || rm -rf "$2"; }';

export interface RedisCommandLine {
  binary: string | undefined;
  args: string[];
  /** A folder to remove if this process ends before Redis does. */
  scratch: string | undefined;
}

export interface RedisProcess {
  /** Resolves when the process has gone. */
  end(signal: NodeJS.Signals): Promise<void>;
}

async function spawnFirstFound({ binary, args }: RedisCommandLine): Promise<ChildProcess> {
  const named = binary || process.env.IFNEWER_REDIS_SERVER;
  for (const command of named ? [named] : BINARIES) {
    // Its own process group keeps Ctrl-C from stopping Redis before the servers that use it.
    const child = spawn(command, args, { detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
    try {
      await once(child, 'spawn');
      return child;
    } catch (cause) {
      if (!named) continue;
      const message = `Cannot run ${quote(named)} (${messageOf(cause)}). Name a Redis or Valkey server program.`;
      throw new IfnewerError('unavailable', message, { cause });
    }
  }
  throw new IfnewerError(
    'unavailable',
    'Neither redis-server nor valkey-server is on PATH. Install one ("sudo apt-get install redis-server" ' +
      'or "brew install redis"), or set IFNEWER_REDIS_SERVER to its path.',
  );
}

function endWithThisProcess(redis: ChildProcess, scratch = ''): void {
  const watchdog = spawn('/bin/sh', ['-c', WATCHDOG, 'watchdog', String(redis.pid), scratch], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  watchdog.unref();
  redis.once('exit', () => watchdog.kill());
}

function untilReady(redis: ChildProcess): Promise<void> {
  return new Promise((resolve, reject) => {
    let log = '';
    const read = (chunk: Buffer): void => {
      log = log.slice(-LOG_TAIL) + chunk;
      if (READY.test(log)) resolve();
    };
    redis.stdout?.on('data', read);
    redis.stderr?.on('data', read);
    redis.once('close', () => {
      const lastLines = log.trim().split('\n').slice(-5).join('\n');
      reject(new IfnewerError('unavailable', `Redis stopped before it was ready:\n${lastLines}`));
    });
  });
}

/** Runs Redis until it is ended or this process ends. It does not keep this process alive. */
export async function runRedis(commandLine: RedisCommandLine): Promise<RedisProcess> {
  const redis = await spawnFirstFound(commandLine);
  const exited = new Promise((resolve) => redis.once('exit', resolve));
  endWithThisProcess(redis, commandLine.scratch);
  await untilReady(redis);
  redis.unref();
  for (const output of [redis.stdout, redis.stderr]) (output as Socket).unref();
  return {
    async end(signal): Promise<void> {
      redis.ref();
      redis.kill(signal);
      await exited;
    },
  };
}
