import { Argument, type Command, InvalidArgumentError, Option, program } from 'commander';
import { PATHS, SHAPES } from './expiry/options.js';
import { LIBRARIES } from './libraries/catalogue.js';
import { GROUPS } from './peers/rows.js';
import { SERVER_GROUPS } from './server/options.js';
import { markdown } from './shared/markdown.js';
import { figuresOf, load, PUBLISHED, publish, SCRATCH, save, saveProfiles } from './shared/report.js';
import { Results } from './shared/results.js';
import { type Plan, runSteps } from './shared/steps.js';

/** The options that leave something out or slow it down, and so cannot go with --publish. */
const PARTIAL = ['libraries', 'rows', 'paths', 'sizes', 'keys', 'sockets', 'profile'];

function atLeast(least: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number, ${least} or more.`);
  };
}

function count(flag: string, description: string, preset: number, least = 1): Option {
  return new Option(`${flag} <number>`, description).argParser(atLeast(least)).default(preset);
}

function sizes(description: string, preset: number[], least: number): Option {
  return new Option('--sizes <numbers...>', description)
    .argParser((text, earlier: number[]) => [...(earlier === preset ? [] : earlier), atLeast(least)(text)])
    .default(preset);
}

function some(flag: string, description: string, names: readonly string[]): Option {
  return new Option(`${flag} <names...>`, description).choices(names).default(names, 'all');
}

function benchmark<Options>(
  name: string,
  loadModule: () => Promise<{ plan(options: Options, results: Results): Plan }>,
  timeout = 60,
): Command {
  return program
    .command(name)
    .addOption(count('--timeout', 'seconds after which one measurement is given up', timeout))
    .option('--profile', 'print and save CPU profiles, which slows the work')
    .addOption(
      new Option('--publish', 'write the docs even though other options are given').conflicts(PARTIAL),
    )
    .action(async ({ publish: isForced, ...settings }, command: Command) => {
      const isFull = Object.keys(settings).every((key) => command.getOptionValueSource(key) === 'default');
      const results = new Results();
      const { steps, judge } = (await loadModule()).plan(settings, results);
      const keep = (): Promise<void> => save(figuresOf(name, settings, results), SCRATCH);
      await runSteps(steps, results, keep);
      judge?.();
      await keep();
      const figures = figuresOf(name, settings, results);
      console.log(markdown(figures));
      await saveProfiles(results);
      console.error(`\nThe figures and the plot are in ${SCRATCH}`);
      if (isFull || isForced) await publish(figures);
      // Work that was given up may still hold timers and sockets.
      process.exit(results.steps.some(({ failure }) => failure) ? 1 : 0);
    });
}

program
  .name('npm run bench --')
  .description('A run with no options also updates docs/figures and docs/performance.md.');

benchmark('reads', () => import('./reads/index.js'), 300)
  .description('conditional reads beside GET and the classic scripts')
  .addOption(sizes('bytes in a value', [5, 1000, 100_000], 1))
  .addOption(count('--samples', 'samples of three calls each', 10_000));

benchmark('expiry', () => import('./expiry/index.js'))
  .description('how late keys go, and the longest pause, for each path of expiry')
  .addOption(some('--paths', 'the paths to measure', PATHS))
  .addOption(some('--rows', 'how the deadlines lie', SHAPES))
  .addOption(count('--keys', 'keys that expire', 100_000, 100));

benchmark('peers', () => import('./peers/index.js'), 120)
  .description('ifnewer beside other sync libraries, in Chromium')
  .addOption(
    some(
      '--libraries',
      'the libraries to run',
      LIBRARIES.map(({ name }) => name.toLowerCase()),
    ),
  )
  .addOption(some('--rows', 'the work to measure', GROUPS))
  .addOption(sizes('keys to sync; the targets and the shaped link use the largest', [100_000, 10_000], 100))
  .addOption(count('--rounds', 'samples of a row, at most', 5))
  .addOption(count('--budget', 'seconds for repeating a first sync; other rows get a share of it', 20));

benchmark('server', () => import('./server/index.js'))
  .description('the gateway and Redis under load, beside bare Lua and bare socket.io')
  .addOption(some('--rows', 'the work to measure', SERVER_GROUPS))
  .addOption(count('--writes', 'writes in one sample of the write rate', 40_000, 800))
  .addOption(count('--sockets', 'sockets that one change has to reach', 10_000))
  .addOption(sizes('keys for growth; scripts use the smallest', [100_000, 1_000_000], 100))
  .addOption(count('--rounds', 'samples of the write rate, at most; fan-out takes twice as many', 5));

const benchmarks = program.commands.map((command) => command.name());
program
  .command('render')
  .description('draw the plots and write the tables again from the published raw figures')
  .addArgument(new Argument('<benchmarks...>').choices(benchmarks))
  .action(async (names: string[]) => {
    for (const name of names) await publish(await load(name, PUBLISHED));
  });

await program.parseAsync();
