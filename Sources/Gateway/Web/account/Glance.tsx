import { t } from "kit";
import { Deferred } from "shared/Deferred";
import { useModules } from "shared/modules";

export default function Glance() {
  return (
    <div className="glance">
      <h1 className="visually-hidden">{t("At a glance")}</h1>
      {useModules().map(
        ({ name, glance }) => glance && <Deferred key={name} load={glance} texts={name} />,
      )}
    </div>
  );
}
