import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Command, InvalidArgumentError, Option, program } from 'commander';
import { LIBRARIES } from './libraries/catalogue.js';
import { runPeers } from './peers/index.js';
import { GROUPS } from './peers/rows.js';
import { runExpiry, PATHS } from './expiry/index.js';
import { runReads } from './reads/index.js';
import { runServer } from './server/index.js';
import { SERVER_GROUPS } from './server/options.js';
import { bars, distributions } from './shared/plot.js';
import { report } from './shared/report.js';
import { Results } from './shared/results.js';

const FIGURES = fileURLToPath(new URL('../../../docs/figures', import.meta.url));

function atLeast(least: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number, ${least} or more.`);
  };
}

function count(flag: string, description: string, preset: number, least = 1): Option {
  return new Option(`${flag} <number>`, description).argParser(atLeast(least)).default(preset);
}

function counts(flag: string, description: string, preset: number[], least: number): Option {
  return new Option(`${flag} <numbers...>`, description)
    .argParser((text, earlier: number[]) => [...(earlier === preset ? [] : earlier), atLeast(least)(text)])
    .default(preset);
}

function some(flag: string, description: string, names: readonly string[]): Option {
  return new Option(`${flag} <names...>`, description).choices(names).default(names, 'all');
}

function benchmark<Options>(
  name: string,
  run: (options: Options, results: Results) => Promise<void>,
  panel = bars,
): Command {
  return program
    .command(name)
    .addOption(new Option('--out <folder>', 'where the figures and the plot go').default(FIGURES, 'docs/figures'))
    .action(async ({ out, ...settings }) => {
      const results = new Results();
      await run(settings, results);
      await report(results, { name, out: resolve(out), settings, panel });
    });
}

program.name('npm run bench --');

benchmark('peers', runPeers)
  .description('ifnewer beside other sync libraries, in Chromium')
  .addOption(some('--libraries', 'the libraries to run', LIBRARIES.map(({ name }) => name.toLowerCase())))
  .addOption(some('--rows', 'the work to measure', GROUPS))
  .addOption(counts('--sizes', 'keys to sync; the targets and the shaped link use the largest', [10_000, 100_000], 100))
  .addOption(count('--repetitions', 'samples of a row, at most', 5))
  .addOption(count('--budget', 'seconds for repeating a first sync; other rows get a share of it', 15))
  .addOption(count('--timeout', 'seconds after which one measurement is given up', 60))
  .option('--profile <folder>', "save a CPU profile of ifnewer's page for each row, which slows it");

benchmark('server', runServer)
  .description('the gateway and Redis under load, beside bare Lua and bare socket.io')
  .addOption(some('--rows', 'the work to measure', SERVER_GROUPS))
  .addOption(count('--writes', 'writes in one sample of the write rate', 40_000, 800))
  .addOption(count('--sockets', 'sockets that one change has to reach', 10_000))
  .addOption(counts('--sizes', 'keys for growth; scripts use the smallest', [100_000, 1_000_000], 100))
  .addOption(count('--repetitions', 'samples of the write rate, at most; fan-out takes twice as many', 5))
  .addOption(count('--timeout', 'seconds after which one measurement is given up', 60));

benchmark('reads', runReads, distributions)
  .description('conditional reads beside GET and the classic scripts')
  .addOption(counts('--sizes', 'bytes in a value', [5, 1000, 100_000], 1))
  .addOption(count('--samples', 'samples of three calls each', 10_000));

benchmark('expiry', runExpiry)
  .description('how late keys go, and the longest pause, for each path of expiry')
  .addOption(some('--paths', 'the paths to measure', PATHS))
  .addOption(count('--keys', 'keys that expire', 100_000, 100))
  .addOption(count('--tick', "the wheel's tick in milliseconds", 100))
  .addOption(count('--hz', 'rounds of sampling in a second', 10))
  .addOption(count('--timeout', 'seconds after the last deadline at which a path is given up', 20));

await program.parseAsync();
