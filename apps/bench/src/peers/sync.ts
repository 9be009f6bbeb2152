// The rows that read: first sync, reload and catch-up.
import { createLink, type Link } from 'ifnewer/testing';
import { type Device, openDevice } from '../browser/device.js';
import type { PageFunctions } from '../browser/page.js';
import type { Host } from '../libraries/start-host.js';
import { rounds, sleep } from '../shared/clock.js';
import { assertArrived, dataset, edits, type Fingerprint, fingerprint, keyAt } from '../shared/data.js';
import type { Row } from '../shared/results.js';
import { type Defer, withCleanup } from '../shared/steps.js';
import { CATCH_UP_KEYS, catchUpRows, firstSyncRows, type Group, reloadRows } from './rows.js';
import { attempt, markFailed, profiledRow, REST_MS, seededServer, type Trial } from './trial.js';

const SHAPED = { bitsPerSecond: 20_000_000, latency: 25 };

interface Scene extends Trial {
  size: number;
  expected: Fingerprint;
  host: Host;
  url: string;
}

interface Reloaded {
  firstKey: number;
  all: number;
}

interface Synced {
  device: Device;
  link: Link;
  /** The reload that checked the sync. */
  reloaded: Reloaded;
}

const kilobytes = ({ bytes }: Link): number => (bytes.up + bytes.down) / 1000;

/** Reloads the page and reads everything without connecting, so what is found came from IndexedDB. */
async function reloadAndCheck(scene: Scene, device: Device): Promise<Reloaded> {
  await device.reload();
  const reload = (): ReturnType<PageFunctions['reload']> => device.call('reload', keyAt(scene.size >> 1));
  const { found, ...times } = await (scene.rows.includes('reload')
    ? profiledRow(scene, `reload-${scene.size}`, { device }, reload)
    : reload());
  assertArrived(found, scene.expected, 'in storage');
  return times;
}

async function firstSync(scene: Scene, group: 'first-sync' | 'shaped', defer: Defer): Promise<Synced> {
  const { results, library, size, host } = scene;
  const isShaped = group === 'shaped';
  const link = await createLink(scene.url, isShaped ? SHAPED : {});
  defer(() => link.close());
  await host.setGzip(isShaped);
  const device = await openDevice(link.url, scene, defer);
  await sleep(REST_MS);
  link.bytes.reset();
  const { returned, stored, longestTask, longestGap } = await profiledRow(
    scene,
    `${group}-${size}`,
    { device, host },
    () => device.call('firstSync'),
  );
  const figures = { returned, stored, bytes: kilobytes(link), task: longestTask, gap: longestGap };
  const reloaded = await reloadAndCheck(scene, device);
  for (const [name, row] of scene.rows.includes(group) ? Object.entries(firstSyncRows(size, isShaped)) : []) {
    results.add(row, library.name, figures[name as keyof typeof figures]);
  }
  return { device, link, reloaded };
}

async function reloads(scene: Scene, { device, reloaded }: Synced): Promise<void> {
  const rows = reloadRows(scene.size);
  const seconds = scene.budget / 4;
  // A library that is too slow to be asked again has had one reload already.
  const isSlow = reloaded.all > seconds * 1000;
  for (const _ of rounds(isSlow ? 1 : scene.rounds, seconds)) {
    const { firstKey, all } = isSlow ? reloaded : await reloadAndCheck(scene, device);
    scene.results.add(rows.firstKey, scene.library.name, firstKey);
    scene.results.add(rows.all, scene.library.name, all);
  }
}

async function catchUps(scene: Scene, { device, link }: Synced): Promise<void> {
  const { results, library, size } = scene;
  const rows = catchUpRows(size);
  await scene.host.setGzip(false);
  await device.call('touch');
  for (const revision of rounds(scene.rounds, scene.budget / 4)) {
    const pairs = edits(CATCH_UP_KEYS, size, revision);
    const keys = pairs.map(([key]) => key);
    await sleep(REST_MS / 2);
    await scene.host.write(pairs);
    await sleep(REST_MS / 2);
    link.bytes.reset();
    const { returned, stored, found } = await profiledRow(
      scene,
      `catch-up-${size}`,
      { device, host: scene.host },
      () => device.call('catchUp', keys),
    );
    assertArrived(found, fingerprint(pairs), 'after a catch-up');
    results.add(rows.returned, library.name, returned);
    results.add(rows.stored, library.name, stored);
    results.add(rows.bytes, library.name, kilobytes(link));
  }
}

/** Every first sync has a new profile. The first of them stays, for the reloads and catch-ups. */
export async function measureSync(trial: Trial, size: number, defer: Defer): Promise<void> {
  const wants = (group: Group, rows: Record<string, Row>): Row[] =>
    trial.rows.includes(group) ? Object.values(rows) : [];
  const syncRows = wants('first-sync', firstSyncRows(size, false));
  const isLargest = size === Math.max(...trial.sizes);
  const shapedRows =
    isLargest && trial.library.kind !== 'bare' ? wants('shaped', firstSyncRows(size, true)) : [];
  const reloadedRows = wants('reload', reloadRows(size));
  const caughtUpRows = wants('catch-up', catchUpRows(size));
  const needsCopy = reloadedRows.length + caughtUpRows.length > 0;
  if (!needsCopy && syncRows.length + shapedRows.length === 0) return;

  const scene = {
    ...trial,
    size,
    expected: fingerprint(dataset(size)),
    ...(await seededServer(trial, size, defer)),
  };
  let kept: Synced | undefined;
  const failure = await attempt(trial, syncRows, async () => {
    if (syncRows.length === 0 && !needsCopy) return;
    for (const _ of rounds(syncRows.length > 0 ? trial.rounds : 1, trial.budget / (isLargest ? 1 : 2))) {
      if (needsCopy && !kept) kept = await firstSync(scene, 'first-sync', defer);
      else await withCleanup((deferRound) => firstSync(scene, 'first-sync', deferRound));
    }
  });
  if (failure) return markFailed(trial, [...reloadedRows, ...caughtUpRows, ...shapedRows], 'no first sync');
  const copy = kept as Synced;
  if (reloadedRows.length > 0) await attempt(trial, reloadedRows, () => reloads(scene, copy));
  if (trial.results.quantile(firstSyncRows(size, false).stored, trial.library.name) > trial.budget * 1000) {
    markFailed(trial, shapedRows, `not run: over ${trial.budget} s on loopback`);
  } else if (shapedRows.length > 0) {
    await attempt(trial, shapedRows, async () => {
      for (const _ of rounds(trial.rounds, trial.budget)) {
        await withCleanup((deferRound) => firstSync(scene, 'shaped', deferRound));
      }
    });
  }
  // These come last, since they change the data.
  if (caughtUpRows.length > 0) await attempt(trial, caughtUpRows, () => catchUps(scene, copy));
}
