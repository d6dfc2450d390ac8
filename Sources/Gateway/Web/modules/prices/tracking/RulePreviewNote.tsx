import type { PreviewRule, RulePreview } from "api-types";
import { api, duration, formatDate, formatMoney, messageOf, Notice, plural, t } from "kit";
import { useEffect, useState } from "react";
import { isComplete } from "./rules";

const pauseInTyping = 0.2 * duration.second;

function describePreview({ since, firings, threshold, alreadyMet }: RulePreview): string {
  const last = firings.at(-1);
  const sentences = [
    threshold && !alreadyMet && t("It fires at {amount}.", { amount: formatMoney(threshold) }),
    alreadyMet && t("The price is already there, so you will hear of the next lower one."),
    since
      ? plural(
          firings.length,
          "Since {date} you would have had {count} alert.",
          "Since {date} you would have had {count} alerts.",
          { date: formatDate(since) },
        )
      : t("There is no history to try it on yet."),
    last &&
      t("The last: {amount}, {date}.", {
        amount: formatMoney(last.price),
        date: formatDate(last.at),
      }),
  ];
  return sentences.filter(Boolean).join(" ");
}

/** What the rule would have done, as it is typed. */
export function RulePreviewNote({
  id,
  rule,
  minimumDrop,
  soldByShop,
}: { id: string } & PreviewRule) {
  const [text, setText] = useState("…");

  useEffect(() => {
    if (rule.kind === "never") return;
    if (!isComplete(rule)) return setText(t("Enter a number to see what it would have done."));
    let isCurrent = true;
    const timer = setTimeout(async () => {
      const body = { rule, minimumDrop, soldByShop };
      const preview = api("POST /products/{id}/rule-preview", { id, body });
      const answer = await preview.then(describePreview, messageOf);
      if (isCurrent) setText(answer);
    }, pauseInTyping);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [id, rule, minimumDrop, soldByShop]);

  if (rule.kind === "never") return null;
  return (
    <Notice icon="clock-history">
      <span aria-live="polite">{text}</span>
    </Notice>
  );
}
