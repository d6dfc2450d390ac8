import { api, createStore, currentUser, navigate, perform, signInPath } from "kit";
import { useEffect } from "react";

const intentKey = "track-after-sign-in";

/** The product whose tracking began last in this visit. */
export const justTracked = createStore<string | undefined>(undefined);

export const proposedMinimumDrop = 1;

/** Unless the user has chosen otherwise, what they track from now on ignores tiny drops. */
export async function proposeMinimumDrop() {
  const { minimumDrop } = await api("GET /prices/preferences");
  if (minimumDrop === null) {
    await api("PATCH /prices/preferences", { body: { minimumDrop: proposedMinimumDrop } });
  }
}

export async function startTracking(productId: string, isPrivate?: boolean) {
  await proposeMinimumDrop();
  await api("PUT /trackings/{productId}", { productId, body: { private: isPrivate } });
  justTracked.set(productId);
}

/** A visitor signs in first, and `useResumedTracking` carries on. */
export function trackOrSignIn(productId: string) {
  if (currentUser.get()) return startTracking(productId);
  sessionStorage.setItem(intentKey, productId);
  return navigate(signInPath());
}

export function useResumedTracking(productId: string) {
  useEffect(() => {
    const isIntended = sessionStorage.getItem(intentKey) === productId;
    sessionStorage.removeItem(intentKey);
    if (isIntended && currentUser.get()) void perform(() => startTracking(productId));
  }, [productId]);
}
