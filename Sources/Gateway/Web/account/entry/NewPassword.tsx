import { Field, Progress, type Tone, t, useQuery } from "kit";
import { useState } from "react";

const levels: [string, Tone][] = [
  [t("Too short", "Troppo corta"), "bad"],
  [t("Weak", "Debole"), "bad"],
  [t("Fair", "Discreta"), "warn"],
  [t("Good", "Buona"), "good"],
  [t("Strong", "Forte"), "good"],
];

/** A rough guide from 1 to 4. Repeats, runs and the best-known words count as one character. */
function strength(password: string): number {
  const alphabets: [RegExp, number][] = [
    [/[a-z]/, 26],
    [/[A-Z]/, 26],
    [/\d/, 10],
    [/[^a-zA-Z\d]/, 20],
  ];
  const size = alphabets.reduce((sum, [pattern, count]) => sum + (pattern.test(password) ? count : 0), 0);
  const plain = password.replace(/passw[o0]rd|qwerty|magpie/gi, "x").replace(/(.+?)\1+/g, "$1");
  const surprises = [...plain].filter((_, i) => i === 0 || Math.abs(plain.charCodeAt(i) - plain.charCodeAt(i - 1)) > 1);
  const bits = surprises.length * Math.log2(size);
  return 1 + [40, 56, 72].filter((step) => bits >= step).length;
}

export function NewPassword({ name, label }: { name: string; label: string }) {
  const [password, setPassword] = useState("");
  const minimum = useQuery("GET /capabilities").data?.minimumPasswordLength ?? 0;
  const level = password.length < minimum ? 0 : strength(password);
  const [word, tone] = levels[level] ?? [];
  const hint = (
    <span className={`strength tone-${tone}`}>
      <Progress label={t("Strength", "Robustezza")} value={level} max={4} />
      {password ? word : t(`At least ${minimum} characters`, `Almeno ${minimum} caratteri`)}
    </span>
  );
  return (
    <Field
      name={name}
      label={label}
      type="password"
      autoComplete="new-password"
      required
      minLength={minimum}
      hint={hint}
      onChange={(event) => setPassword(event.target.value)}
    />
  );
}
