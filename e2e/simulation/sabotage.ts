// Shows that the simulation can fail: takes out one safeguard at a time, as the sources are loaded, and expects
// a broken promise. Run it with `npx tsx e2e/simulation/sabotage.ts`.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { startVitest } from 'vitest/node';

interface Sabotage {
  name: string;
  file: string;
  code: string;
  replacement: string;
}

const root = fileURLToPath(new URL('../../', import.meta.url));
const sabotages: Sabotage[] = [
  {
    name: 'the digest check',
    file: 'packages/client/src/sync/pull.ts',
    code: ' && digest === end.digest',
    replacement: '',
  },
  {
    name: 'the sequence check',
    file: 'packages/server/src/writes/attempt.ts',
    code: 'device.recall(op)',
    replacement: 'undefined',
  },
  {
    name: 'the staging of pages',
    file: 'packages/client/src/sync/pull.ts',
    code: 'stage(draft)',
    replacement: 'void 0',
  },
];

/** Gives the first broken promise. */
async function simulateWithout({ name, file, code, replacement }: Sabotage): Promise<string | undefined> {
  if (!readFileSync(root + file, 'utf8').includes(code))
    throw new Error(`${file} no longer has "${code}". Tell this script where ${name} is now.`);
  const transform = (source: string, id: string) =>
    id.endsWith(file) ? source.replace(code, replacement) : undefined;
  const vitest = await startVitest(
    'test',
    ['e2e/simulation'],
    { root, run: true, bail: 1, reporters: [{}] },
    { plugins: [{ name: 'sabotage', enforce: 'pre', transform }] },
  );
  const tests = vitest.state.getTestModules().flatMap(({ children }) => [...children.allTests()]);
  const messages = tests.flatMap((test) => test.result().errors ?? []).map(({ message }) => message);
  return /SEEDS=\d+: Promise .{0,120}/.exec(messages.join('\n'))?.[0];
}

let missed = 0;
for (const sabotage of sabotages) {
  const broken = await simulateWithout(sabotage);
  if (!broken) missed++;
  console.log(`Without ${sabotage.name}: ${broken ? `caught by ${broken}` : 'NOT CAUGHT'}`);
}
process.exit(missed > 0 ? 1 : 0);
