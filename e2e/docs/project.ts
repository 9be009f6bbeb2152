import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { createConnection } from 'node:net';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { startRedis } from 'ifnewer/testing';
import { onTestFinished } from 'vitest';
import { freePort } from '../../packages/testing/src/ports.js';
import { type Example, root } from './pages.js';

const REDIS_URL = /redis:\/\/(?:127\.0\.0\.1|localhost):6379/g;
const PORT = /(?<=port: |listen\(|PORT \?\? |(?:127\.0\.0\.1|localhost):)3000\b/g;
const ADDRESS = /\b(?:redis|http|ws)s?:\/\/[^\s'"`/]+|\bhost: '[^']*'|\bport: \d+/g;
const OWN_ADDRESS = /\/(?:127\.0\.0\.1|localhost):3000$|^host: '127\.0\.0\.1'|^port: (?:0|3000)$/;

export interface Running {
  /** Where port 3000 went. */
  url: string;
  stopRedis(): Promise<void>;
  /** Standard output and error so far. */
  output(): string;
  exitCode: Promise<number | null>;
  listening(): Promise<void>;
  stop(): void;
}

/** Examples as files of an app that imports the built package. */
export interface Project {
  /** By page and line. */
  typeErrors: string[];
  /** Runs one on a Redis and a port of its own, until the test ends at the latest. */
  start(example: Example): Promise<Running>;
  remove(): Promise<void>;
}

async function accepts(port: number): Promise<boolean> {
  const socket = createConnection(port, '127.0.0.1');
  return once(socket, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

async function start(compiled: string, { code }: Example): Promise<Running> {
  const elsewhere = code
    .replace(REDIS_URL, '')
    .match(ADDRESS)
    ?.find((address) => !OWN_ADDRESS.test(address));
  if (elsewhere) throw new Error(`An example that runs must not name ${elsewhere}.`);
  const [redis, port] = await Promise.all([startRedis(), freePort()]);
  const file = `${compiled}.${port}.js`;
  await writeFile(
    file,
    (await readFile(compiled, 'utf8')).replace(REDIS_URL, redis.url).replace(PORT, String(port)),
  );
  const env = {
    ...process.env,
    REDIS_URL: redis.url,
    PORT: String(port),
    NO_COLOR: '1',
    FORCE_COLOR: undefined,
  };
  const child = spawn(process.execPath, [file], { cwd: dirname(file), env });
  const exitCode = once(child, 'close').then(() => child.exitCode);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (chunk) => {
      output += chunk;
    });
  }
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await exitCode;
    await redis.stop();
  });
  return {
    url: `http://127.0.0.1:${port}`,
    stopRedis: redis.stop,
    output: () => output,
    exitCode,
    stop: () => void child.kill('SIGTERM'),
    async listening(): Promise<void> {
      while (!(await accepts(port))) {
        if (child.exitCode !== null || child.killed)
          throw new Error(`It ended before it listened:\n${output}`);
        await sleep(20);
      }
    },
  };
}

export async function compile(examples: Example[]): Promise<Project> {
  // Inside the workspace, so that 'ifnewer' and the libraries that the manual uses resolve.
  const parent = join(root, 'e2e', '.data');
  await mkdir(parent, { recursive: true });
  const folder = await mkdtemp(join(parent, 'manual-'));
  const files = examples.map(({ page, file }) => join(page, file));
  for (const { page, file, line, code } of examples) {
    const path = join(folder, page, file);
    await mkdir(dirname(path), { recursive: true });
    // Blank lines give an error the line that it has on the page. Two blocks with one name fail here.
    await writeFile(path, '\n'.repeat(line) + code, { flag: 'wx' });
  }
  const compilerOptions = { moduleDetection: 'force', types: ['node'], rootDir: '.' };
  await writeFile(
    join(folder, 'tsconfig.json'),
    JSON.stringify({ extends: join(root, 'tsconfig.base.json'), compilerOptions, files }),
  );
  const tsc = spawn(join(root, 'node_modules/.bin/tsc'), ['--pretty', 'false'], {
    cwd: folder,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const [report, [status]] = await Promise.all([text(tsc.stdout), once(tsc, 'close')]);
  return {
    typeErrors:
      status === 0
        ? []
        : report
            .trim()
            .split(/\n(?=\S)/)
            .map((error) => error.replace(/(?<=\.md)\/.*?\((\d+),\d+\)/, ':$1')),
    start: (example) => start(join(folder, example.page, example.file.replace(/\.tsx?$/, '.js')), example),
    remove: () => rm(folder, { recursive: true }),
  };
}

/** What the example's `// => text` comments promise, and its output lacks in that order. */
export function unprinted({ code }: Example, output: string): string[] {
  const squeeze = (words: string): string => words.replace(/\s+/g, ' ').trim();
  let rest = squeeze(output);
  return Array.from(code.matchAll(/\/\/ => (.*)/g), ([, promised = '']) => squeeze(promised)).filter(
    (promised) => {
      const at = rest.indexOf(promised);
      if (at >= 0) rest = rest.slice(at + promised.length);
      return at < 0;
    },
  );
}
