import { randomUUID } from 'node:crypto';
import { UsageError } from '../../core/errors.ts';
import type { StudioState } from './state.ts';

export interface SeatLimits {
  seats: number;
  /** A seat from which no request has come for this long is given up. An open tab keeps asking. */
  idleMs: number;
  lifeMs: number;
}

const SEAT_LIMITS: SeatLimits = { seats: 50, idleMs: 30 * 60_000, lifeMs: 8 * 3_600_000 };
const SWEEP_MS = 60_000;

/** A studio for each learner, under a ticket that cannot be guessed. */
export interface Seats {
  take(): Promise<string>;
  stateOf(ticket: string | undefined): Promise<StudioState | undefined>;
  close(): Promise<void>;
}

interface Seat {
  state: Promise<StudioState>;
  takenAt: number;
  seenAt: number;
}

export function createSeats(open: () => Promise<StudioState>, limits = SEAT_LIMITS, clock = Date.now): Seats {
  const seats = new Map<string, Seat>();

  async function vacate(ticket: string): Promise<void> {
    const seat = seats.get(ticket);
    seats.delete(ticket);
    await seat?.state.then((state) => state.close()).catch(() => undefined);
  }

  function sweep(): void {
    for (const [ticket, { takenAt, seenAt }] of seats)
      if (clock() - seenAt >= limits.idleMs || clock() - takenAt >= limits.lifeMs) void vacate(ticket);
  }
  const timer = setInterval(sweep, SWEEP_MS).unref();

  return {
    async take() {
      sweep();
      if (seats.size >= limits.seats) throw new UsageError(`All ${limits.seats} seats are taken. Share a neighbour's.`);
      const ticket = randomUUID();
      const state = open();
      seats.set(ticket, { state, takenAt: clock(), seenAt: clock() });
      await state.catch(async (error: unknown) => {
        await vacate(ticket);
        throw error;
      });
      return ticket;
    },
    async stateOf(ticket = '') {
      sweep();
      const seat = seats.get(ticket);
      if (seat) seat.seenAt = clock();
      return seat?.state;
    },
    async close() {
      clearInterval(timer);
      await Promise.all([...seats.keys()].map(vacate));
    },
  };
}
