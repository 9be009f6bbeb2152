// `npm run chaos`: kills servers, links and Redis under writing clients, and counts what that cost.
import { InvalidArgumentError, program } from 'commander';
import { runRound } from './round.js';

function toCount(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number above 0.');
  return Number(text);
}

const { seconds, clients } = program
  .name('npm run chaos --')
  .option('--seconds <n>', 'how long clients write: half with an append-only file, half without', toCount, 60)
  .option('--clients <n>', 'how many clients write', toCount, 50)
  .parse()
  .opts<{ seconds: number; clients: number }>();

const rows: Record<string, object> = {};
for (const appendOnly of [true, false]) {
  const name = `${appendOnly ? 'with' : 'without'} an append-only file`;
  console.log(`${clients} clients write for ${seconds / 2} s, ${name}.`);
  const { made, faults, damage } = await runRound({ seconds: seconds / 2, clients, appendOnly });
  rows[name] = { ...faults, made, ...damage };
  if (Object.values(damage).some((count) => count > 0)) process.exitCode = 1;
}
console.table(rows);
