import type { FootballReport } from "api-types";
import { Card, Empty, t } from "kit";

const italian: Record<string, string> = {
  "ball possession": "Possesso palla",
  "shots total": "Tiri",
  "goal attempts": "Tiri",
  "shots on goal": "Tiri in porta",
  "on target": "Tiri in porta",
  "shots off goal": "Tiri fuori",
  "off target": "Tiri fuori",
  "shots blocked": "Tiri respinti",
  corners: "Calci d’angolo",
  fouls: "Falli",
  offsides: "Fuorigioco",
  saves: "Parate",
  attacks: "Attacchi",
  "dangerous attacks": "Attacchi pericolosi",
  "yellow cards": "Ammonizioni",
  "red cards": "Espulsioni",
  "passes total": "Passaggi",
  "passes accurate": "Passaggi riusciti",
  "throw in": "Rimesse laterali",
  "free kick": "Punizioni",
  "goal kick": "Rimesse dal fondo",
};

export function Statistics({ report: { statistics } }: { report: FootballReport }) {
  if (statistics.length === 0)
    return <Empty icon="bar-chart" title={t("The source gives no statistics", "La fonte non dà statistiche")} />;
  return (
    <Card>
      {statistics.map(({ name, home, away }) => (
        <div key={name} className="football-share">
          <div className="cluster spread">
            <strong>{home}</strong>
            <span className="small muted">{t(name, italian[name.toLowerCase()] ?? name)}</span>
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
