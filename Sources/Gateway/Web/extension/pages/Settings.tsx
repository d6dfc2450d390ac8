import { Button, List, Row, Section, t } from "kit";
import { useCallback, useEffect, useState } from "react";
import { ask, type Status } from "../messages";
import { patternOfSite } from "../sites";
import { Connect } from "./Connect";
import { refreshStatus } from "./status";
import { BackgroundChecksSwitch, WaitingShops } from "./switches";

const nameOf = (pattern: string) => /:\/\/(?:\*\.)?([^/]+)/.exec(pattern)?.[1] ?? pattern;

function AllowedShops({ home }: { home: string }) {
  const [patterns, setPatterns] = useState<string[]>([]);
  const load = useCallback(
    async () => setPatterns((await chrome.permissions.getAll()).origins),
    [],
  );
  useEffect(() => void load(), [load]);
  const shops = patterns.filter((pattern) => pattern !== patternOfSite(home));

  return (
    <Section title={t("Allowed shops")}>
      {shops.length === 0 ? (
        <p className="muted">{t("None. Allow one in the panel, on one of its pages.")}</p>
      ) : (
        <List>
          {shops.map((pattern) => (
            <Row
              key={pattern}
              icon="shop"
              title={nameOf(pattern)}
              actions={
                <Button
                  small
                  onClick={() => chrome.permissions.remove({ origins: [pattern] }).then(load)}
                >
                  {t("Remove")}
                </Button>
              }
            />
          ))}
        </List>
      )}
    </Section>
  );
}

export function Settings({ status }: { status: Status }) {
  const { home, isPaired } = status;
  return (
    <>
      <header className="extension-header">
        <h1>Magpie</h1>
      </header>
      {home && isPaired ? (
        <>
          <WaitingShops status={status} />
          <div className="cluster spread">
            <span>{t("Paired with {home}", { home })}</span>
            <Button small onClick={() => ask("unpair").then(refreshStatus)}>
              {t("Unpair")}
            </Button>
          </div>
          <BackgroundChecksSwitch status={status} />
          <AllowedShops home={home} />
        </>
      ) : (
        <Connect status={status} />
      )}
    </>
  );
}
