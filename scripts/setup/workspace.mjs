import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fail, root, step } from './run.mjs';

/** Installs every package of the workspace with the pinned pnpm, which then builds the SDK through `prepare`. */
export async function setUpWorkspace() {
  const { packageManager } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  // After `npm install` the tree is npm's, and pnpm would take it for the one that it left.
  if (existsSync(join(root, 'node_modules/.package-lock.json'))) {
    rmSync(join(root, 'node_modules'), { recursive: true });
  }
  const installed = await step([
    ...['npx', '--yes', '--prefer-offline', packageManager, 'install', '--frozen-lockfile', '--prod=false'],
    ...['--config.confirmModulesPurge=false', '--config.updateNotifier=false'],
  ]);
  if (!installed) fail('The workspace could not be installed and built. The cause is above.');
}
