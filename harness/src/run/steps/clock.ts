import * as z from 'zod';
import { moveClock } from '../../assistant/hooks.ts';
import { type StepKind, stepKind } from './step.ts';

const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

export const duration = z.string().regex(/^\d{1,5}[smhd]$/, 'Write a duration as 90s, 15m, 7h or 2d.');

export function millisecondsIn(written: string): number {
  return Number.parseInt(written, 10) * (UNIT_MS[written.slice(-1)] ?? 0);
}

export const clockAdvance: StepKind = stepKind(
  { 'clock.advance': duration.describe("Moves the testbed's clock forward, and a sandbox's by its hook") },
  async ({ 'clock.advance': span }, { testbed }) => {
    await moveClock(testbed, millisecondsIn(span));
    return { value: new Date(testbed.clock()).toISOString() };
  },
  () => ['clock'],
);
