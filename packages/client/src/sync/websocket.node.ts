import { WebSocket as NodeWebSocket } from 'ws';

/** What `#websocket` is in Node, which has no WebSocket of its own before version 22. */
export function openWebSocket(url: string): WebSocket {
  const socket = new NodeWebSocket(url);
  // On a link that hangs, a polite close would keep the process alive for 30 s.
  socket.close = socket.terminate;
  return socket as unknown as WebSocket;
}
