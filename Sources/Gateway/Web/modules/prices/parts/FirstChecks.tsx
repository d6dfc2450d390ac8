import { Card, Progress, plural, refreshQueries, t, usePolling, useQuery } from "kit";

/**
 * While products wait for their first check, as after an import.
 * With `isExpected`, it looks out for some.
 */
export function FirstChecks({ isExpected }: { isExpected?: boolean }) {
  const overview = useQuery("GET /trackings/overview").data;
  const waiting = overview?.states.waiting ?? 0;

  const reload = async () => {
    await Promise.all([refreshQueries("/trackings"), refreshQueries("/prices/deals")]);
  };

  usePolling({ reload }, { everySeconds: 3, isActive: waiting > 0 || !!isExpected });
  if (!overview || waiting === 0) return null;
  const { total } = overview;
  const done = total - waiting;
  const text = plural(
    total,
    "{done} of {count} product checked",
    "{done} of {count} products checked",
    { done },
  );

  return (
    <Card>
      <strong>{text}</strong>
      <Progress label={text} value={done} max={total} />
      <p className="small muted">
        {t("The others wait for their first check. Magpie asks each shop for one page at a time.")}
      </p>
    </Card>
  );
}
