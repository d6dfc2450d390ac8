import { Field, Progress, plural, type Tone, t, useQuery } from "kit";
import { useState } from "react";

const levels: [string, Tone][] = [
  [t("Too short"), "bad"],
  [t("Weak"), "bad"],
  [t("Fair"), "warn"],
  [t("Good"), "good"],
  [t("Strong"), "good"],
];

const alphabets = [
  { pattern: /[a-z]/, size: 26 },
  { pattern: /[A-Z]/, size: 26 },
  { pattern: /\d/, size: 10 },
  { pattern: /[^a-zA-Z\d]/, size: 20 },
];
const commonWords = /passw[o0]rd|qwerty|magpie/gi;
const repeats = /(.+?)\1+/g;
/** The bits that a password needs to be fair, good and strong. */
const bitsForLevels = [40, 56, 72];

/** Repeats, runs such as `abc`, and the best-known words count as one character. */
function effectiveLength(password: string): number {
  const text = password.replace(commonWords, "x").replace(repeats, "$1");
  const continuesRun = (index: number) =>
    Math.abs(text.charCodeAt(index) - text.charCodeAt(index - 1)) <= 1;
  return [...text].filter((_, index) => index === 0 || !continuesRun(index)).length;
}

/** A rough guide from 1 to 4. */
function strength(password: string): number {
  const used = alphabets.filter(({ pattern }) => pattern.test(password));
  const characters = used.reduce((sum, { size }) => sum + size, 0);
  const bits = effectiveLength(password) * Math.log2(characters);
  return 1 + bitsForLevels.filter((needed) => bits >= needed).length;
}

export function NewPassword({ name, label }: { name: string; label: string }) {
  const [password, setPassword] = useState("");
  const minimum = useQuery("GET /capabilities").data?.minimumPasswordLength ?? 0;
  const level = password.length < minimum ? 0 : strength(password);
  const [word, tone] = levels[level] ?? [];
  const hint = (
    <span className={`strength tone-${tone}`}>
      <Progress label={t("Strength")} value={level} max={4} />
      {password
        ? word
        : plural(minimum, "At least {count} character", "At least {count} characters")}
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
