'use client';

export type { SpaceHandle } from './handle.js';
export { Inspector } from './inspector/inspector.js';
export { IfnewerProvider, useClient } from './provider.js';
export type { EntryResult, ListResult, ValueResult } from './results.js';
export { useEntry, useList, useValue } from './use-data.js';
export { useSpace } from './use-space.js';
export { useOfflineSwitch, useRejected, useStatus } from './use-status.js';
