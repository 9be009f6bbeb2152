import type { RejectedOp, Status } from '#client';

const PREVIEW_LENGTH = 80;

export function formatCount(count: number): string {
  return count.toLocaleString('en-US');
}

export function formatBytes(bytes: number): string {
  return bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export function formatTime(milliseconds: number): string {
  const date = new Date(milliseconds);
  // A deadline can lie past the last time that a Date holds.
  return date.toJSON() ?? String(milliseconds);
}

export function formatStatus({ connection, pending, error }: Status): string {
  return `${connection}, ${formatCount(pending)} pending${error ? `, ${error.code}: ${error.message}` : ''}`;
}

function shorten(text: string): string {
  return text.length > PREVIEW_LENGTH ? `${text.slice(0, PREVIEW_LENGTH)}…` : text;
}

export function formatValue(value: unknown): string {
  return shorten(JSON.stringify(value) ?? '');
}

function formatOp(op: RejectedOp): string {
  if (op.op === 'mutate') return `mutate ${op.name} ${formatValue(op.args)}`;
  return `${op.op} ${op.key} ${'value' in op ? formatValue(op.value) : ''}`;
}

export function formatOps(ops: readonly RejectedOp[]): string {
  const first = ops[0] ? formatOp(ops[0]).trim() : 'empty batch';
  return ops.length > 1 ? `${first}, and ${formatCount(ops.length - 1)} more` : first;
}
