import type { ComicCatalogueSource, ComicSource } from "api-types";
import {
  api,
  Badge,
  Button,
  Card,
  Field,
  Form,
  Link,
  Loaded,
  Notice,
  plural,
  t,
  tAs,
  useQuery,
  useUser,
} from "kit";
import { catalogues, failureOf } from "./CatalogueNote";

const descriptions: Record<ComicSource, string> = {
  metron: t(
    "Every week’s releases, mostly American. It needs a free account, whose profile page gives the token.",
  ),
  gcd: t(
    "Series from every country, with no account. It answers 30 requests an hour, so it fills slowly, and shows only the releases of series that someone has opened.",
  ),
};

function Controls({
  catalogue: { source, state, isSwitchable },
}: {
  catalogue: ComicCatalogueSource;
}) {
  const switchOn = (token?: string) =>
    api("PUT /admin/comic-sources/{source}", { source, body: { token } });
  if (!isSwitchable) {
    return (
      <p className="small muted">
        {state === "off"
          ? t("MAGPIE_PUBLIC_SOURCES is off on this server.")
          : t("Its account is in the server’s settings.")}
      </p>
    );
  }

  const needsToken = source === "metron" && (state === "off" || state === "refused");
  const tokenLabel = t("Metron’s API token");

  return (
    <>
      {needsToken && (
        <Form inline submit={t("Use Metron")} onSubmit={(values) => switchOn(values.text("token"))}>
          <Field
            name="token"
            type="password"
            autoComplete="off"
            hideLabel
            label={tokenLabel}
            placeholder={tokenLabel}
            required
          />
        </Form>
      )}
      <div className="cluster">
        {source === "gcd" && state === "off" && (
          <Button kind="primary" onClick={() => switchOn()}>
            {t("Use it without an account")}
          </Button>
        )}
        {state !== "off" && (
          <Button small onClick={() => api("DELETE /admin/comic-sources/{source}", { source })}>
            {tAs("catalogue", "Switch off")}
          </Button>
        )}
      </div>
    </>
  );
}

function CatalogueCard({ catalogue }: { catalogue: ComicCatalogueSource }) {
  const { source, state, waitingRequests } = catalogue;
  const failure = failureOf(catalogue);
  const isAdmin = useUser()?.isAdmin;

  return (
    <Card>
      <div className="cluster spread">
        <Link to={catalogues[source].url}>
          <strong>{catalogues[source].name}</strong>
        </Link>
        {state === "off" ? (
          <Badge>{tAs("catalogue", "Off")}</Badge>
        ) : (
          <Badge tone="good">{tAs("catalogue", "On")}</Badge>
        )}
      </div>
      <p className="small muted">{descriptions[source]}</p>
      {failure && <Notice tone="warn">{failure}</Notice>}
      {state !== "off" && waitingRequests > 0 && (
        <p className="small muted">
          {plural(waitingRequests, "{count} request waits", "{count} requests wait")}
        </p>
      )}
      {isAdmin && <Controls catalogue={catalogue} />}
    </Card>
  );
}

/** Each catalogue's state. The administrator switches it on or off here. */
export function Catalogues() {
  return (
    <Loaded query={useQuery("GET /comics/catalogue")}>
      {({ sources }) => (
        <>
          {sources.map((catalogue) => (
            <CatalogueCard key={catalogue.source} catalogue={catalogue} />
          ))}
        </>
      )}
    </Loaded>
  );
}
