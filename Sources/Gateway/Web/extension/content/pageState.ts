export interface PageState {
  hasBridge?: boolean;
  /** The address whose page was last sent. */
  sentURL?: string;
  chart?: { key: string; host: HTMLElement };
  endPicking?(): void;
}

/** Kept between injections into one page. The page's own scripts cannot see it. */
export function pageState(): PageState {
  const scope = globalThis as { magpie?: PageState };
  scope.magpie ??= {};
  return scope.magpie;
}
