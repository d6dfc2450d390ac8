import { Button, Icon, type IconName, navigate, signInPath, t, tAs } from "kit";
import { useState } from "react";
import { LanguageSwitch } from "./AuthLayout";
import { hasSeenIntroduction } from "./introduction";

const steps: { icon: IconName; title: string; text: string }[] = [
  {
    icon: "link-45deg",
    title: t("Paste a link"),
    text: t(
      "Give Magpie a product’s page from an online shop. It reads the price, and keeps checking.",
    ),
  },
  {
    icon: "graph-down-arrow",
    title: t("Know a real deal"),
    text: t("The history shows whether today’s price is low, whatever the shop claims."),
  },
  {
    icon: "bell",
    title: t("Hear when it drops"),
    text: t("Name your price, and get a push, a mail or a message when it is reached."),
  },
];

function leaveFor(path: string) {
  hasSeenIntroduction.set(true);
  navigate(path, { replace: true });
}

export default function Welcome() {
  const [index, setIndex] = useState(0);
  const step = steps[index];
  const isLast = index === steps.length - 1;
  if (!step) return null;

  return (
    <div className="auth">
      <div className="cluster spread">
        <LanguageSwitch />
        <Button small kind="quiet" onClick={() => leaveFor("/")}>
          {t("Skip")}
        </Button>
      </div>
      <div className="welcome" aria-live="polite">
        <span className="empty-icon">
          <Icon name={step.icon} />
        </span>
        <h1>{step.title}</h1>
        <p className="muted">{step.text}</p>
      </div>
      <div
        className="steps"
        role="img"
        aria-label={t("Step {step} of {steps}", { step: index + 1, steps: steps.length })}
      >
        {steps.map((each) => (
          <i key={each.icon} className={each === step ? "current" : undefined} />
        ))}
      </div>
      <Button
        kind="primary"
        onClick={isLast ? () => leaveFor(signInPath("/welcome/alerts")) : () => setIndex(index + 1)}
      >
        {isLast ? t("Sign in and turn alerts on") : tAs("step", "Next")}
      </Button>
    </div>
  );
}
