import { BARE_KEYS, IFNEWER } from '../libraries/catalogue.js';
import { startHost } from '../libraries/start-host.js';
import { reasonFor, rounds, sleep, within } from '../shared/clock.js';
import { edits } from '../shared/data.js';
import { profiled } from '../shared/profile.js';
import { freshRedis } from '../shared/redis.js';
import { figure, type Results, type Row, type Unit } from '../shared/results.js';
import { type Defer, withCleanup } from '../shared/steps.js';
import { startWorker } from '../shared/worker.js';
import type { CrowdFunctions } from './crowd.js';
import { BUDGET, type ServerOptions } from './options.js';

const WARM_UP_CHANGES = 2;
const SUBJECTS = { bare: 'bare socket.io', ours: 'ifnewer' };

export async function measureFanOut(options: ServerOptions, results: Results): Promise<void> {
  const { sockets, timeout } = options;
  const section = `${figure(sockets)} sockets`;
  const row = (title: string, unit: Unit): Row => ({ section, title, unit, reference: SUBJECTS.bare });
  const reach = row('One change, until all have it', 'ms');

  async function measure(kind: keyof typeof SUBJECTS, defer: Defer): Promise<void> {
    const subject = SUBJECTS[kind];
    const { url: redis } = await freshRedis(results, defer);
    const { host, url } = await startHost(
      { server: (kind === 'ours' ? IFNEWER : BARE_KEYS).server, redis },
      defer,
    );
    const crowd = await startWorker<CrowdFunctions>(new URL('crowd.ts', import.meta.url), defer);
    const run = <Result>(name: string, work: () => Promise<Result>): Promise<Result> =>
      profiled({ ...options, results }, { [`${name}-${kind}`]: host }, () => within(timeout, work()));
    await host.seed(1);
    const empty = await host.memory();
    await within(timeout, crowd.gather(kind, url, sockets));
    const full = await host.memory();

    for (const revision of rounds(WARM_UP_CHANGES + options.rounds * 2, BUDGET)) {
      const cpuBefore = await host.cpuMs();
      const [seenAt, sentAt] = await run('fan-out', () =>
        Promise.all([crowd.receive(revision), sleep(200).then(() => host.write(edits(1, 1, revision)))]),
      );
      if (revision <= WARM_UP_CHANGES) continue;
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
    await run('reconnect', () => crowd.reconnect()).then(
      (ms) => results.add(reconnect, subject, ms),
      (error) => results.fail(reconnect, subject, reasonFor(error)),
    );
  }

  for (const kind of ['bare', 'ours'] as const) await withCleanup((defer) => measure(kind, defer));
  const ratio = results.quantile(reach, SUBJECTS.ours) / results.quantile(reach, SUBJECTS.bare);
  const target = `One change reaches ${section} within 1.5 times a bare broadcast`;
  results.judge(target, ratio, 'times its time', { atMost: 1.5 });
}
