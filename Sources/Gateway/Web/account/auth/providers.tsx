import type { ProviderStartRequest } from "api-types";
import { api, Button, type IconName, t, useQuery } from "kit";

/** What this tab remembers while it is away at a provider. */
interface PendingSignIn {
  verifier: string;
  next: string;
  /** The provider is to be added to the signed-in account. */
  isLinking: boolean;
}

const pendingKey = "provider-trip";
const icons: Record<string, IconName> = { google: "google", apple: "apple", facebook: "facebook" };

export const providerIcon = (id: string): IconName => icons[id] ?? "key";

export async function leaveForProvider(
  provider: string,
  pending: Omit<PendingSignIn, "verifier">,
  body: ProviderStartRequest = {},
) {
  const { url, verifier } = await api("POST /auth/providers/{provider}/start", { provider, body });
  sessionStorage.setItem(pendingKey, JSON.stringify({ ...pending, verifier }));
  location.assign(url);
}

export function takePendingSignIn(): PendingSignIn | undefined {
  const saved = sessionStorage.getItem(pendingKey);
  sessionStorage.removeItem(pendingKey);
  return saved ? JSON.parse(saved) : undefined;
}

export function useProviders() {
  return (
    useQuery("GET /capabilities").data?.providers.filter((provider) => provider.supportsBrowser) ??
    []
  );
}

export function ProviderButtons({
  next,
  registration,
}: {
  next: string;
  registration?: ProviderStartRequest;
}) {
  const providers = useProviders();
  const needsTerms = registration && !registration.acceptTerms;
  if (providers.length === 0) return null;

  return (
    <div className="stack">
      <p className="auth-footer">{needsTerms ? t("or accept the terms, and") : t("or")}</p>
      {providers.map(({ id, name }) => (
        <Button
          key={id}
          icon={providerIcon(id)}
          disabled={needsTerms}
          onClick={() => leaveForProvider(id, { next, isLinking: false }, registration)}
        >
          {t("Continue with {name}", { name })}
        </Button>
      ))}
    </div>
  );
}
