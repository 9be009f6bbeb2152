// What a space does on any Redis. IFNEWER_REDIS_SERVER picks the build.
import { afterAll, beforeAll, describe } from 'vitest';
import { testExpiry } from './conformance/expiry.js';
import { testLayout } from './conformance/layout.js';
import { testReads } from './conformance/reads.js';
import { testWatches } from './conformance/watches.js';
import { testWrites } from './conformance/writes.js';
import { siteOn, type Topology, topologies } from './harness.js';

describe.each(Object.entries(topologies))('%s', (_, start) => {
  let topology: Topology;
  beforeAll(async () => {
    topology = await start();
  });
  afterAll(() => topology.stop());

  const suites = {
    reads: testReads,
    writes: testWrites,
    watches: testWatches,
    expiry: testExpiry,
    layout: testLayout,
  };
  for (const [name, suite] of Object.entries(suites)) describe(name, () => suite(() => siteOn(topology)));
});
