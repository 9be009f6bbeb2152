import { useEffect, useState } from 'react';

const INTERVAL = 500;

/** For what the client has no event for. `read` must keep its identity between renders. */
export function usePolled<Value>(read: () => Promise<Value>): Value | undefined {
  const [value, setValue] = useState<Value>();
  useEffect(() => {
    let stopped = false;
    let timer: ReturnType<typeof setTimeout> | undefined;
    async function poll(): Promise<void> {
      // A closed client, or storage that fails, has nothing to show.
      const next = await read().catch(() => undefined);
      if (stopped) return;
      setValue(next);
      timer = setTimeout(poll, INTERVAL);
    }
    void poll();
    return () => {
      stopped = true;
      clearTimeout(timer);
    };
  }, [read]);
  return value;
}
