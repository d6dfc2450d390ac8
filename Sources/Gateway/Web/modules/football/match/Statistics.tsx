import type { FootballReport } from "api-types";
import { Card, Empty, language, sourceLanguage, t } from "kit";

/** By the source’s own name for each, in lower case. Others are shown as the source names them. */
const titles: Record<string, string> = {
  "ball possession": t("Ball possession"),
  "shots total": t("Shots total"),
  "goal attempts": t("Goal attempts"),
  "shots on goal": t("Shots on goal"),
  "on target": t("On target"),
  "shots off goal": t("Shots off goal"),
  "off target": t("Off target"),
  "shots blocked": t("Shots blocked"),
  corners: t("Corners"),
  fouls: t("Fouls"),
  offsides: t("Offsides"),
  saves: t("Saves"),
  attacks: t("Attacks"),
  "dangerous attacks": t("Dangerous attacks"),
  "yellow cards": t("Yellow cards"),
  "red cards": t("Red cards"),
  "passes total": t("Passes total"),
  "passes accurate": t("Passes accurate"),
  "throw in": t("Throw in"),
  "free kick": t("Free kick"),
  "goal kick": t("Goal kick"),
};

function titleOf(name: string): string {
  if (language === sourceLanguage) return name;
  return titles[name.toLowerCase()] ?? name;
}

export function Statistics({ report: { statistics } }: { report: FootballReport }) {
  if (statistics.length === 0) {
    return <Empty icon="bar-chart" title={t("The source gives no statistics")} />;
  }
  return (
    <Card>
      {statistics.map(({ name, home, away }) => (
        <div key={name} className="football-share">
          <div className="cluster spread">
            <strong>{home}</strong>
            <span className="small muted">{titleOf(name)}</span>
            <strong>{away}</strong>
          </div>
          <div className="football-bar">
            <i className="home" style={{ flexGrow: Number.parseFloat(home) || 0 }} />
            <i className="away" style={{ flexGrow: Number.parseFloat(away) || 0 }} />
          </div>
        </div>
      ))}
    </Card>
  );
}
