// `npm start` and `npm test` on a machine without Redis: PATH holds only stand-ins for package managers.
import { type SpawnSyncReturns, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { root } from './project.js';

// A name of its own, since the scripts also look where they have installed Redis before.
const ENSURE = `
  import { brew, ensureProgram, findProgram, micromamba } from './scripts/setup/programs.mjs';
  await ensureProgram({
    title: 'Sample',
    find: () => findProgram(['sample-server']),
    installers: [brew('sample'), micromamba('sample')],
    otherwise: 'Or name one.',
  });`;
const INSTALLS = 'echo "ran $*"; : > "$BIN/sample-server"';

function ensureWith(programs: Record<string, string>): SpawnSyncReturns<string> {
  const PATH = mkdtempSync(join(tmpdir(), 'ifnewer-path-'));
  onTestFinished(() => rmSync(PATH, { recursive: true }));
  for (const [name, script] of Object.entries(programs)) {
    writeFileSync(join(PATH, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }
  const args = ['--input-type=module', '--eval', ENSURE];
  return spawnSync(process.execPath, args, { cwd: root, env: { PATH, BIN: PATH }, encoding: 'utf8' });
}

test('a program that is there is not installed again', () => {
  expect(ensureWith({ 'sample-server': '', brew: INSTALLS })).toMatchObject({ status: 0, stdout: '' });
});

test('a missing program comes from the first package manager that works', () => {
  const { status, stdout } = ensureWith({ brew: 'exit 1', micromamba: INSTALLS });
  expect(stdout).toMatch(/brew install sample.*ran \w+ -y -p .* -c conda-forge sample/s);
  expect(status).toBe(0);
});

test('with no package manager, the message says what to run', () => {
  const { status, stderr } = ensureWith({});
  expect(stderr).toMatch(/Sample is needed.*brew install sample.*Or name one/s);
  expect(status).toBe(1);
});
