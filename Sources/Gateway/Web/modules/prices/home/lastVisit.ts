import { duration, savedStore } from "kit";

/** A shorter absence is the same visit. */
const longestPause = 30 * duration.minute;

const visits = savedStore<{ seenAt?: number; before?: number }>("prices-visits", {});

/** Notes that the user is here, and tells when their last visit on this device ended. */
export function noteVisit(): string | undefined {
  const { seenAt, before } = visits.get();
  const isNewVisit = !!seenAt && Date.now() - seenAt > longestPause;
  const last = isNewVisit ? seenAt : before;
  visits.set({ seenAt: Date.now(), before: last });
  return last ? new Date(last).toISOString() : undefined;
}
