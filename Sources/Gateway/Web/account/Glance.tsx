import { Deferred } from "frame/Deferred";
import { useModules } from "frame/modules";
import { t } from "kit";

export default function Glance() {
  return (
    <div className="glance">
      <h1 className="visually-hidden">{t("At a glance", "In breve")}</h1>
      {useModules().map(({ name, glance }) => glance && <Deferred key={name} load={glance} />)}
    </div>
  );
}
