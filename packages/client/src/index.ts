export { createClient } from './client.js';
export type {
  Client,
  ClientOptions,
  Fetched,
  OpenOptions,
  Progress,
  RejectedOp,
  Rejection,
  Space,
  Status,
  Write,
} from './types.js';
