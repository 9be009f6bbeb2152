import { WebSocket as NodeWebSocket } from 'ws';

/** What `#websocket` is in Node, which has no WebSocket of its own before version 22. */
export function openWebSocket(url: string): WebSocket {
  return new NodeWebSocket(url) as unknown as WebSocket;
}
