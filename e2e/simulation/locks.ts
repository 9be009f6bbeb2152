interface Request {
  grant(): void;
  reject(error: Error): void;
}

/** As much of Web Locks as the tabs use, which Node 20 lacks. */
export class Locks {
  /** The holder comes first. */
  readonly #lines = new Map<string, Request[]>();

  request(name: string, { steal, signal }: LockOptions, hold: () => unknown): Promise<unknown> {
    const line = this.#lines.get(name) ?? [];
    this.#lines.set(name, line);
    return new Promise((resolve, reject) => {
      const abort = (request: Request | undefined): void => {
        if (request) line.splice(line.indexOf(request), 1);
        request?.reject(new DOMException('The lock was given up or stolen.', 'AbortError'));
      };
      const request: Request = {
        reject,
        grant: () =>
          setImmediate(async () => {
            resolve(await hold());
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
