// The rows that write. Pages talk to their server directly here: a proxy would add the same delay to all, and flatter the slow.
import { type Device, openDevice } from '../browser/device.js';
import type { WriteStyle } from '../browser/page.js';
import type { Host } from '../libraries/start-host.js';
import { rounds, sleep } from '../shared/clock.js';
import { assertArrived, edits, fingerprint, type Pair } from '../shared/data.js';
import { type Defer, withCleanup } from '../shared/steps.js';
import {
  LATENCY_ROW,
  SCALING_ROWS,
  SCALING_SIZES,
  scalingSubject,
  WRITE_ROWS,
  WRITE_SIZE,
  WRITES,
} from './rows.js';
import { attempt, markFailed, profiledRow, REST_MS, seededServer, type Trial } from './trial.js';

export const WRITE_STYLES = ['batch', 'together', 'awaited'] as const;
const WARM_UP_SENDS = 4;
let lastRevision = 0;

async function liveDevice(trial: Trial, url: string, defer: Defer): Promise<Device> {
  const device = await openDevice(url, trial, defer);
  await device.call('firstSync');
  await device.call('idle');
  return device;
}

async function waitForServer(host: Host, pairs: Pair[], seconds: number): Promise<void> {
  const expected = fingerprint(pairs);
  const keys = pairs.map(([key]) => key);
  // Only the last key is polled, so that the server is not kept from its work.
  const last = fingerprint(pairs.slice(-1));
  for (const _ of rounds(Number.POSITIVE_INFINITY, seconds)) {
    const hasLast = (await host.fingerprint(keys.slice(-1))).sum === last.sum;
    if (hasLast && (await host.fingerprint(keys)).sum === expected.sum) return;
    await sleep(100);
  }
  assertArrived(await host.fingerprint(keys), expected, 'on the server');
}

async function writeRounds(trial: Trial, style: WriteStyle, device: Device, host: Host): Promise<void> {
  const { results, library } = trial;
  for (const _ of rounds(trial.rounds, trial.budget / 4)) {
    const job = { style, count: WRITES, size: WRITE_SIZE, revision: ++lastRevision };
    // Yjs compacts its storage one second after a burst of writes.
    await sleep(library.storesFirst ? REST_MS : 2 * REST_MS);
    const times = await profiledRow(trial, style, { device, host }, () => device.call('write', job));
    await waitForServer(host, edits(WRITES, WRITE_SIZE, job.revision), trial.timeout);
    const onServer = times.acknowledged ?? (await host.lastWriteAt()) - times.startedAt;
    results.add(WRITE_ROWS[style].returned, library.name, times.returned);
    results.add(
      WRITE_ROWS[style].done,
      library.name,
      style === 'awaited' ? times.stored : Math.max(times.stored, onServer),
    );
  }
}

async function latencies(trial: Trial, one: Device, other: Device): Promise<void> {
  for (const round of rounds(WARM_UP_SENDS + trial.rounds * 4, trial.budget / 4)) {
    // Taking turns cancels any offset between the two browsers' clocks.
    const [sender, receiver] = round % 2 ? [one, other] : [other, one];
    const revision = ++lastRevision;
    const [seenAt, sentAt] = await Promise.all([
      receiver.call('receive', revision),
      sleep(100).then(() => sender.call('send', revision)),
    ]);
    if (round > WARM_UP_SENDS) trial.results.add(LATENCY_ROW, trial.library.name, seenAt - sentAt);
  }
}

export async function measureWrites(trial: Trial, defer: Defer): Promise<void> {
  const { host, url } = await seededServer(trial, WRITE_SIZE, defer);
  const device = await liveDevice(trial, url, defer);
  if (trial.rows.includes('latency')) {
    await attempt(trial, [LATENCY_ROW], () =>
      withCleanup(async (deferOther) => {
        const other = await liveDevice(trial, url, deferOther);
        await profiledRow(trial, 'latency', { device, host }, () => latencies(trial, device, other));
      }),
    );
  }
  let failure: string | undefined;
  for (const style of WRITE_STYLES.filter((name) => trial.rows.includes(name))) {
    const rows = Object.values(WRITE_ROWS[style]);
    // A page that failed may still be busy with those writes.
    if (failure) markFailed(trial, rows, 'not run');
    else failure = await attempt(trial, rows, () => writeRounds(trial, style, device, host));
  }
}

export async function measureUnitCosts(trial: Trial, defer: Defer): Promise<void> {
  const spaces: { size: number; host: Host; device: Device }[] = [];
  for (const size of SCALING_SIZES) {
    const { host, url } = await seededServer(trial, size, defer);
    const device = await liveDevice(trial, url, defer);
    // This round warms the code up and lets indexes be built.
    await device.call('unitCosts', { size, revision: 1 });
    spaces.push({ size, host, device });
  }
  for (const round of rounds(trial.rounds, trial.budget / 2)) {
    for (const { size, host, device } of spaces) {
      const costs = await profiledRow(trial, `scaling-${size}`, { device, host }, () =>
        device.call('unitCosts', { size, revision: round + 1 }),
      );
      trial.results.add(SCALING_ROWS.write, scalingSubject(size), costs.write * 1000);
      trial.results.add(SCALING_ROWS.watcher, scalingSubject(size), costs.watcher * 1000);
    }
  }
}
