import type { Logger } from '../options.js';
import { type Connection, isCluster, mastersOf } from './connection.js';

/** Warns of settings that lose data. Managed hosts may forbid CONFIG or INFO: then it says nothing. */
export async function warnOfRisks(connection: Connection, logger: Logger): Promise<void> {
  const warnings = new Set<string>();
  for (const node of mastersOf(connection.redis)) {
    const [info, save] = await Promise.all([
      connection.run(() => node.info()).catch(() => ''),
      connection.run(() => node.config('GET', 'save')).catch(() => undefined),
    ]);
    const policy = /^maxmemory_policy:(allkeys-\S+)/m.exec(info)?.[1];
    if (policy)
      warnings.add(`Redis's maxmemory-policy is ${policy}, which can evict part of a space. Use noeviction.`);
    if (/^aof_enabled:0/m.test(info) && Object.values(save ?? {}).includes('')) {
      warnings.add('Redis has no persistence, so a restart empties it. Set appendonly to yes.');
    }
    if (/^cluster_enabled:1/m.test(info) && !isCluster(connection.redis)) {
      warnings.add(
        'Redis is a node of a Cluster, and holds only some spaces. Pass an ioredis Cluster as redis.',
      );
    }
  }
  for (const warning of warnings) logger.warn(`ifnewer: ${warning}`);
}
