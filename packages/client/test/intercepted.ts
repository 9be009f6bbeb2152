import { type Environment, openSocket, type Transport } from '#client';

/** A real socket on which a test can act before each request. */
export function intercepted(before: (name: string) => Promise<unknown> | undefined): Environment {
  const transport: Transport = (...args) => {
    const wire = openSocket(...args);
    return {
      ...wire,
      request: (name, payload) => Promise.resolve(before(name)).then(() => wire.request(name, payload)),
    };
  };
  return { transport };
}
