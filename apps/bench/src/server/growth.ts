// Whether time and memory grow in proportion to the keys, in Redis, the gateway and a browser.
import { pageScript } from '../browser/bundle.js';
import { openDevice } from '../browser/device.js';
import { IFNEWER } from '../libraries/catalogue.js';
import { startHost } from '../libraries/start-host.js';
import { timed, within } from '../shared/clock.js';
import { assertArrived, dataset, fingerprint, keyAt } from '../shared/data.js';
import { type Profilable, profiled } from '../shared/profile.js';
import { freshRedis, usedMemory } from '../shared/redis.js';
import { figure, type Results, type Row, type Unit } from '../shared/results.js';
import { type Defer, withCleanup } from '../shared/steps.js';
import type { ServerOptions } from './options.js';

const MB = 1e6;
const subject = (size: number): string => `${figure(size)} keys`;

export async function measureGrowth(options: ServerOptions, results: Results): Promise<void> {
  const { sizes, timeout } = options;
  const [small, large] = [Math.min(...sizes), Math.max(...sizes)];
  const rows = new Map<string, Row>();

  async function measure(size: number, defer: Defer): Promise<void> {
    function add(title: string, unit: Unit, sample: number): void {
      const row = { section: 'Growth', title, unit, reference: subject(small) };
      rows.set(title, row);
      results.add(row, subject(size), sample);
    }

    const { url: redisUrl, redis } = await freshRedis(results, defer);
    const { host, url } = await startHost(
      { server: IFNEWER.server, script: await pageScript(IFNEWER), redis: redisUrl },
      defer,
    );
    const run = <Result>(name: string, where: Profilable, work: () => Promise<Result>): Promise<Result> =>
      profiled({ ...options, results }, { [`growth-${name}-${size}`]: where }, work);
    const emptyRedis = await usedMemory(redis);
    add(
      'Writing them on the server',
      'ms',
      await run('writing', host, () => timed(() => within(timeout, host.seed(size)))),
    );
    add('Redis memory', 'MB', ((await usedMemory(redis)) - emptyRedis) / MB);

    const device = await openDevice(url, { results, timeout }, defer);
    const emptyPage = await device.memory();
    const cpuBefore = await host.cpuMs();
    add(
      'First sync, until stored',
      'ms',
      (await run('first-sync', device, () => device.call('firstSync'))).stored,
    );
    add("First sync, the gateway's processor time", 'ms', (await host.cpuMs()) - cpuBefore);
    add("The gateway's peak resident memory", 'MB', (await host.memory()).peakResident / MB);
    add("The page's memory after a first sync", 'MB', ((await device.memory()) - emptyPage) / MB);

    await device.reload();
    const { firstKey, all, found } = await run('reload', device, () =>
      device.call('reload', keyAt(size >> 1)),
    );
    assertArrived(found, fingerprint(dataset(size)), 'in storage');
    add('Reload, until the first key', 'ms', firstKey);
    add('Reload, until all are read', 'ms', all);
    add("The page's memory after reading all", 'MB', ((await device.memory()) - emptyPage) / MB);
  }

  for (const size of sizes) await withCleanup((defer) => measure(size, defer));
  for (const row of large > small ? rows.values() : []) {
    const growth = results.quantile(row, subject(large)) / results.quantile(row, subject(small));
    const target = `${row.title}: in proportion, for ${figure(large / small)} times the keys`;
    results.judge(target, growth, 'times as much', { atMost: large / small, noise: true });
  }
}
