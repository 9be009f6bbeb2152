import { BARE_KEYS, IFNEWER } from '../libraries/catalogue.js';
import { startHost } from '../libraries/start-host.js';
import { rounds, sleep, TimeOut, within } from '../shared/clock.js';
import { edits } from '../shared/data.js';
import { freshRedis } from '../shared/redis.js';
import { figure, type Results, type Row, type Unit } from '../shared/results.js';
import { withCleanup } from '../shared/steps.js';
import { startWorker } from '../shared/worker.js';
import type { CrowdFunctions } from './crowd.js';
import { BUDGET, type ServerOptions } from './options.js';

const SUBJECTS = { bare: 'bare socket.io', ours: 'ifnewer' };

export async function measureFanOut(
  { sockets, repetitions, timeout }: ServerOptions,
  results: Results,
): Promise<void> {
  const row = (title: string, unit: Unit): Row => ({
    section: `${figure(sockets)} sockets`,
    title,
    unit,
    reference: SUBJECTS.bare,
  });
  const reach = row('One change, until all have it', 'ms');

  for (const kind of ['bare', 'ours'] as const) {
    const subject = SUBJECTS[kind];
    await withCleanup(async (defer) => {
      const { url: redis } = await freshRedis(results, defer);
      const { host, url } = await startHost(
        { server: (kind === 'ours' ? IFNEWER : BARE_KEYS).server, redis },
        defer,
      );
      const crowd = await startWorker<CrowdFunctions>(new URL('crowd.ts', import.meta.url), defer);
      await host.seed(1);
      const empty = await host.memory();
      await within(timeout, crowd.gather(kind, url, sockets));
      const full = await host.memory();

      // The first change warms the code up.
      for (const revision of rounds(1 + repetitions * 2, BUDGET / 2)) {
        const arrival = within(timeout, crowd.receive(revision));
        await sleep(200);
        const cpuBefore = await host.cpuMs();
        const [sentAt, seenAt] = await Promise.all([host.write(edits(1, 1, revision)), arrival]);
        if (revision === 1) continue;
        results.add(reach, subject, seenAt - sentAt);
        results.add(
          row("One change, the server's processor time", 'ms'),
          subject,
          (await host.cpuMs()) - cpuBefore,
        );
      }
      results.add(row('Heap per socket', 'kB'), subject, (full.heap - empty.heap) / sockets / 1000);
      results.add(
        row('Resident memory per socket', 'kB'),
        subject,
        (full.resident - empty.resident) / sockets / 1000,
      );

      const reconnect = row('All reconnect at once, until current', 'ms');
      try {
        results.add(reconnect, subject, await within(timeout, crowd.reconnect()));
      } catch (error) {
        if (!(error instanceof TimeOut)) throw error;
        results.fail(reconnect, subject, error.message);
      }
    });
  }
  const ratio = results.quantile(reach, SUBJECTS.ours) / results.quantile(reach, SUBJECTS.bare);
  const target = `One change reaches ${figure(sockets)} sockets within 1.5 times a bare broadcast`;
  results.judge(target, ratio, 'times its time', (value) => value <= 1.5);
}
