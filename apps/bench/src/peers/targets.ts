import { BARE_KEYS, IFNEWER, LIBRARIES, type Library, YJS } from '../libraries/catalogue.js';
import { type Results, type Row, TIE } from '../shared/results.js';
import {
  BUNDLE_ROW,
  catchUpRows,
  firstSyncRows,
  LATENCY_ROW,
  reloadRows,
  SCALING_ROWS,
  SCALING_SIZES,
  scalingSubject,
  WRITE_ROWS,
} from './rows.js';

const PEERS = LIBRARIES.filter(({ kind }) => kind === 'peer');

export function judgePeers(results: Results, size: number): void {
  /** `speedUp` is how many times faster than the fastest of the rivals ifnewer has to be. */
  function race(row: Row, goal: string, speedUp: number, rivals: Library[] = PEERS): void {
    const [fastest] = rivals
      .map(({ name }) => ({ name, time: results.quantile(row, name) }))
      .filter(({ time }) => !Number.isNaN(time))
      .sort((a, b) => a.time - b.time);
    const ratio = (fastest?.time ?? Number.NaN) / results.quantile(row, IFNEWER.name);
    // To be ahead is to be clear of a tie.
    const bound = speedUp === 1 ? { atLeast: TIE, noise: true } : { atLeast: speedUp };
    results.judge(
      `${row.title} (${row.section}): ${goal}`,
      ratio,
      `times the speed of ${fastest?.name}`,
      bound,
    );
  }

  const sync = firstSyncRows(size, false);
  const otherPeers = PEERS.filter((peer) => peer !== YJS);
  const storingPeers = PEERS.filter(({ storesFirst }) => storesFirst);
  race(sync.stored, '2 times faster than the fastest peer', 2);
  race(reloadRows(size).firstKey, 'tie or better', 1 / TIE);
  race(reloadRows(size).all, '3 times faster than the fastest peer', 3);
  race(catchUpRows(size).stored, 'tie with Yjs or better', 1 / TIE, [YJS]);
  race(WRITE_ROWS.awaited.done, 'ahead of one bare record per key', 1, [BARE_KEYS]);
  race(
    WRITE_ROWS.awaited.done,
    '5 times faster than any peer that stores before it returns',
    5,
    storingPeers,
  );
  race(WRITE_ROWS.together.done, '5 times faster than the fastest peer', 5);
  race(LATENCY_ROW, 'within 2 times Yjs', 1 / 2, [YJS]);
  race(LATENCY_ROW, 'ahead of the other peers', 1, otherPeers);
  race(firstSyncRows(size, true).stored, 'ahead of every peer', 1);

  for (const { task } of [sync, firstSyncRows(size, true)]) {
    const goal = `First sync (${task.section}): no task over 50 ms, in any round`;
    results.judge(goal, results.quantile(task, IFNEWER.name, 1), 'ms (0 if under 50)', { atMost: 50 });
  }
  for (const row of Object.values(SCALING_ROWS)) {
    const [small, large] = [scalingSubject(SCALING_SIZES[0]), scalingSubject(SCALING_SIZES[1])];
    const ratio = results.quantile(row, large) / results.quantile(row, small);
    results.judge(`${row.title}: the same in ${large} as in ${small}`, ratio, 'times the cost', {
      atMost: TIE,
    });
  }
  results.judge('Client bundle: 28 kB at most', results.quantile(BUNDLE_ROW, IFNEWER.name), 'kB', {
    atMost: 28,
  });
}
