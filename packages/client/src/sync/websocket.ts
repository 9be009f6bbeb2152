/** What `#websocket` is everywhere but in Node. */
export function openWebSocket(url: string): WebSocket {
  return new WebSocket(url);
}
