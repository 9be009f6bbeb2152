export interface Deferred<Value> {
  promise: Promise<Value>;
  resolve: (value: Value) => void;
  reject: (error: unknown) => void;
}

export function deferred<Value = void>(): Deferred<Value> {
  const made = {} as Deferred<Value>;
  made.promise = new Promise((resolve, reject) => Object.assign(made, { resolve, reject }));
  return made;
}

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

export function ignore(): void {}

/** For a function that the app calls. Node ends the process if a promise rejects before anything awaits it. */
export function safeToAwaitLater<Argument, Value>(
  call: (argument: Argument) => Promise<Value>,
): (argument: Argument) => Promise<Value> {
  return (argument) => {
    const promise = call(argument);
    promise.catch(ignore);
    return promise;
  };
}

/** Settles as `work` does, or as `late` does once the time is up. */
export function within<Value, Late>(
  milliseconds: number,
  work: Promise<Value>,
  late: () => Late,
): Promise<Value | Late> {
  const timeUp = deferred();
  const timer = setTimeout(timeUp.resolve, milliseconds);
  return Promise.race([work, timeUp.promise.then(late)]).finally(() => clearTimeout(timer));
}
