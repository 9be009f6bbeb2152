// Runs before `pnpm install`. With no lockfile, a later `npm install` takes pnpm's links for local packages and
// spends minutes on their development dependencies. With an empty one, it starts from package.json.
import { writeFileSync } from 'node:fs';

writeFileSync(new URL('../package-lock.json', import.meta.url), '{ "lockfileVersion": 3, "packages": {} }\n');
