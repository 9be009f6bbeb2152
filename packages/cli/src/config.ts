import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { asIfnewerError, expect, invalid, isFields } from '#protocol';
import type { ServerOptions } from '#server';

export type Config = Partial<ServerOptions>;

/** Loads a module whose default export is options of `createServer`. */
export async function loadConfig(file: string): Promise<Config> {
  if (!existsSync(file)) throw invalid(`There is no config file ${file}.`);
  const loaded = await import(pathToFileURL(file).href).catch((error: NodeJS.ErrnoException) => {
    throw [
      'ERR_UNKNOWN_FILE_EXTENSION',
      'ERR_IMPORT_ASSERTION_TYPE_MISSING',
      'ERR_IMPORT_ATTRIBUTE_MISSING',
    ].includes(error?.code ?? '')
      ? invalid(`This Node cannot run ${file}. Write it as a JavaScript module, such as ifnewer.config.mjs.`)
      : asIfnewerError(error, 'invalid', `Cannot load ${file}`);
  });
  expect(
    isFields(loaded.default),
    `The default export of ${file}`,
    'options such as { auth, mutators }',
    loaded.default,
  );
  return loaded.default;
}
