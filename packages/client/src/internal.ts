export { createClientIn } from './client.js';
export type { Environment } from './context.js';
export * from './index.js';
export * from './inspect.js';
export { type MemoryTables, openMemory } from './storage/memory.js';
export { openSocket, type Transport } from './sync/transport.js';
export type * from './types.js';
