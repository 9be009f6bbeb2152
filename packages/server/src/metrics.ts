import { Counter, Gauge, Histogram, Registry } from 'prom-client';

// Mutators choose their own codes, and each label value costs memory here and in Prometheus.
const MOST_CODES = 50;

export class Metrics {
  readonly registry = new Registry();
  readonly sockets = new Gauge(this.#named('sockets', 'Authenticated sockets.'));
  readonly writes = new Counter(this.#named('writes_total', 'Accepted operations.'));
  readonly receivedBytes = new Counter(
    this.#named('received_bytes_total', 'Bytes of messages from clients.'),
  );
  readonly sentBytes = new Counter(this.#named('sent_bytes_total', 'Bytes of messages to clients.'));
  readonly repairs = new Counter(this.#named('repairs_total', 'Repairs begun by clients.'));
  readonly replays = new Counter(
    this.#named('replays_total', 'Operations sent again after Redis lost them.'),
  );
  readonly expired = new Counter(this.#named('expired_keys_total', 'Keys deleted at their deadline.'));
  readonly latency = new Histogram({
    ...this.#named('request_duration_seconds', 'Time to answer a request.'),
    labelNames: ['request'],
    buckets: [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5],
  });
  readonly #refusals = new Counter({
    ...this.#named('refusals_total', 'Refused operations.'),
    labelNames: ['code'],
  });
  readonly #codes = new Set<string>();

  refused(code: string): void {
    if (this.#codes.size < MOST_CODES) this.#codes.add(code);
    this.#refusals.inc({ code: this.#codes.has(code) ? code : 'other' });
  }

  #named(name: string, help: string): { name: string; help: string; registers: Registry[] } {
    return { name: `ifnewer_${name}`, help, registers: [this.registry] };
  }
}
