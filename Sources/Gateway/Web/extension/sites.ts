const privateEndings =
  /\.(local|localhost|localdomain|internal|intranet|lan|home|corp|private|arpa)$/;

/**
 * A name on the internet.
 * An address in digits, or a name without a dot, may be a device in the user's home.
 */
export function isPublicLink(link: string): boolean {
  let url: URL;
  try {
    url = new URL(link);
  } catch {
    return false;
  }
  const host = url.hostname.replace(/\.$/, "");
  const isName = /\.[a-z][a-z0-9-]+$/.test(host) && !privateEndings.test(host);
  const hasLogin = !!url.username || !!url.password;
  return /^https?:$/.test(url.protocol) && isName && !hasLogin;
}

/** Without the port, which Firefox's patterns cannot name. */
export function patternOfSite(link: string): string {
  const { protocol, hostname } = new URL(link);
  return `${protocol}//${hostname}/*`;
}

/** A shop's other hosts too, since its links lead from one to another. */
export const patternOfShop = (shop: string) =>
  /[a-z]$/.test(shop) ? `*://*.${shop}/*` : `*://${shop}/*`;

export async function isAllowed(link: string): Promise<boolean> {
  return /^https?:/.test(link) && chrome.permissions.contains({ origins: [patternOfSite(link)] });
}
