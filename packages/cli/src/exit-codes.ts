import type { ErrorCode } from '#protocol';

export const EXIT = { ok: 0, missing: 1, invalid: 2, refused: 3, unavailable: 4, other: 5, interrupted: 130 };

const BY_ERROR: Partial<Record<ErrorCode, number>> = {
  missing: EXIT.missing,
  invalid: EXIT.invalid,
  'too-large': EXIT.invalid,
  conflict: EXIT.refused,
  superseded: EXIT.refused,
  unavailable: EXIT.unavailable,
  'not-durable': EXIT.unavailable,
  busy: EXIT.unavailable,
  aborted: EXIT.interrupted,
};

export function exitCodeOf(code: ErrorCode): number {
  return BY_ERROR[code] ?? EXIT.other;
}

export const EXIT_CODES_HELP = `Exit codes:
  0  done                        3  a condition of the write failed
  1  the key does not exist      4  Redis or the port is not available
  2  bad arguments or input      5  anything else (130: interrupted)`;
