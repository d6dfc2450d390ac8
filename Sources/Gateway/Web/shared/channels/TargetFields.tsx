import type { ChannelTarget } from "api-types";
import { CopyField, Field, type FormValues, Notice, t } from "kit";
import type { TargetField } from "./kinds";

export function TargetFields({ fields, optional }: { fields: TargetField[]; optional?: boolean }) {
  return (
    <>
      {fields.map(({ name, required, ...field }) => (
        <Field
          key={name}
          {...field}
          name={`target.${name}`}
          required={required && !optional}
          autoComplete="off"
          autoCapitalize="none"
          spellCheck={false}
        />
      ))}
    </>
  );
}

export function readTarget(fields: TargetField[], values: FormValues): ChannelTarget {
  return Object.fromEntries(
    fields
      .map(({ name }) => [name, values.optional(`target.${name}`)])
      .filter(([, value]) => value),
  );
}

export function SigningSecret({ secret }: { secret: string }) {
  return (
    <>
      <Notice>{t("Requests are signed with this secret. It is not shown again.")}</Notice>
      <CopyField label={t("Signing secret")} value={secret} />
    </>
  );
}
