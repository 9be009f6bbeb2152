import { wait } from './time.js';

interface Request {
  grant(): void;
  reject(error: Error): void;
}

/** As much of Web Locks as the tabs use, which Node 20 lacks. */
export class Locks {
  /** The holder comes first. */
  readonly #lines = new Map<string, Request[]>();

  request(name: string, options: LockOptions, hold: (lock: object | null) => unknown): Promise<unknown> {
    const { steal, signal, ifAvailable } = options;
    const line = this.#lines.get(name) ?? [];
    this.#lines.set(name, line);
    if (ifAvailable && line.length > 0) return wait(0).then(() => hold(null));
    return new Promise((resolve, reject) => {
      const abort = (request: Request | undefined): void => {
        if (request) line.splice(line.indexOf(request), 1);
        request?.reject(new DOMException('The lock was given up or stolen.', 'AbortError'));
      };
      const request: Request = {
        reject,
        grant: () =>
          setImmediate(async () => {
            resolve(await hold({ name }));
            if (line[0] !== request) return;
            line.shift();
            line[0]?.grant();
          }),
      };
      signal?.addEventListener('abort', () => line.indexOf(request) > 0 && abort(request));
      if (steal) abort(line[0]);
      line.splice(steal ? 0 : line.length, 0, request);
      if (line[0] === request) request.grant();
    });
  }
}
