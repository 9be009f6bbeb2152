import type { CommonOptions } from '../shared/steps.js';

export const PATHS = ['lazy', 'wheel', 'sampling'] as const;
export const SHAPES = ['at-once', 'spread'] as const;
export type Path = (typeof PATHS)[number];
export type Shape = (typeof SHAPES)[number];

export interface ExpiryOptions extends CommonOptions {
  paths: Path[];
  rows: Shape[];
  keys: number;
}
