import type { Import, ImportRowOutcome } from "api-types";
import { useState } from "react";
import { api } from "../api/client";
import { withoutFieldNames } from "../api/problem";
import { usePaged, usePolling, useQuery } from "../api/queries";
import { Button } from "../components/Button";
import { Checkbox } from "../components/Controls";
import { Badge, Progress, Stat } from "../components/Display";
import { PagedList, Row } from "../components/List";
import { Card } from "../components/Screen";
import { Loaded, type Tone } from "../components/States";
import { joinFacts } from "../core/format";
import { t, tAs } from "../core/translate";

const outcomes: Record<ImportRowOutcome, [string, Tone]> = {
  waiting: [t("Waiting"), "neutral"],
  added: [t("New"), "good"],
  changed: [tAs("one imported row", "Changed"), "accent"],
  unchanged: [tAs("one imported row", "Already there"), "neutral"],
  failed: [tAs("one imported row", "Failed"), "bad"],
};

interface Props {
  id: string;
  /** Gets the id of the confirmed import, or nothing to start over. */
  onChange(id: string): void;
  donePath: string;
}

/** An import under way or finished, with the button that confirms a dry run. */
export function ImportProgress({ id, onChange, donePath }: Props) {
  const query = useQuery("GET /imports/{id}", { id });
  usePolling(query, { everySeconds: 0.7, isActive: query.data?.status === "running" });

  const confirm = async () => {
    const confirmed = await api("POST /imports/{id}/confirmation", { id });
    onChange(confirmed.id);
  };

  return (
    <Loaded query={query}>
      {(run) => (
        <>
          <Card>
            <h2 aria-live="polite">{headline(run)}</h2>
            <Progress
              label={t("Progress")}
              value={run.added + run.changed + run.unchanged + run.failed}
              max={run.total}
            />
            <div className="stats">
              <Stat
                label={run.dryRun ? t("To add") : tAs("count of imported rows", "Added")}
                value={run.added}
              />
              {run.changed > 0 && (
                <Stat
                  label={run.dryRun ? t("To change") : tAs("count of imported rows", "Changed")}
                  value={run.changed}
                />
              )}
              <Stat label={tAs("count of imported rows", "Already there")} value={run.unchanged} />
              <Stat label={tAs("count of imported rows", "Failed")} value={run.failed} />
            </div>
            {run.status === "done" && (
              <div className="cluster end">
                <Button onClick={() => onChange("")}>{t("Another file")}</Button>
                {run.dryRun ? (
                  <Button kind="primary" disabled={run.failed === run.total} onClick={confirm}>
                    {t("Import")}
                  </Button>
                ) : (
                  <Button kind="primary" to={donePath}>
                    {tAs("leave a finished import", "Done")}
                  </Button>
                )}
              </div>
            )}
          </Card>
          {run.status === "done" && <Rows run={run} />}
        </>
      )}
    </Loaded>
  );
}

function headline({ status, dryRun }: Import) {
  if (status === "running") return dryRun ? t("Reading…") : t("Importing…");
  return dryRun ? t("Preview: nothing has changed yet") : t("Import finished");
}

function Rows({ run }: { run: Import }) {
  const [onlyFailed, setOnlyFailed] = useState(false);
  const rows = usePaged("GET /imports/{id}/rows", {
    id: run.id,
    query: { outcome: onlyFailed ? "failed" : undefined },
  });
  return (
    <>
      {run.failed > 0 && (
        <Checkbox label={t("Show only failures")} checked={onlyFailed} onChange={setOnlyFailed} />
      )}
      <PagedList query={rows} empty={null}>
        {(row, index) => {
          const [title, tone] = outcomes[row.outcome] ?? outcomes.waiting;
          const detail = joinFacts(row.place, withoutFieldNames(row.message ?? ""));
          return (
            <Row
              key={index}
              title={row.label}
              detail={detail}
              value={<Badge tone={tone}>{title}</Badge>}
            />
          );
        }}
      </PagedList>
    </>
  );
}
