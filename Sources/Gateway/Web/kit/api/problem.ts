import type { Problem } from "api-types";
import { t, translateProblem } from "../core/translate";
import { httpStatus, isServerError } from "./httpStatus";

/** For failures that Magpie could not word itself, as when only a proxy answers. */
const withoutAnswer: Record<string, string> = {
  offline: t("Magpie cannot be reached. Check your connection."),
  unavailable: t("Magpie is restarting. Try again in a moment."),
  internal: t("Something went wrong on the server."),
};

/** An import's English messages name, in brackets, the option that a program would set. */
export const withoutFieldNames = (detail: string) =>
  detail.replace(
    / \((dateOrder|decimalMark|currency|encoding|columns|sign|scale|otherStates)\)/g,
    "",
  );

export function messageFor(code: string, problem: Partial<Problem>): string {
  const { reason, parameters, field, detail } = problem;
  const translated = reason && translateProblem(reason, parameters ?? undefined);
  if (translated) return translated;
  if (!detail) return withoutAnswer[code] ?? t("That did not work");
  // A field's path, such as `cost.amount`, is for programs.
  const namesField = !!field && detail.startsWith(`${field} `);
  return namesField ? t("Check what you entered.") : withoutFieldNames(detail);
}

/** A refusal or failure, with a `message` for the user. `status` is 0 when no answer came. */
export class ApiError extends Error {
  readonly code: string;
  readonly field?: string;

  constructor(
    readonly status: number,
    problem: Partial<Problem>,
  ) {
    const code = problem.code ?? (isServerError(status) ? "unavailable" : "internal");
    super(messageFor(code, problem));
    this.code = code;
    this.field = problem.field ?? undefined;
  }

  /** The same request may work later. */
  get isTemporary() {
    const { status } = this;
    if (status === httpStatus.noAnswer) return true;
    return status === httpStatus.tooManyRequests || isServerError(status);
  }
}

export const hasStatus = (error: unknown, status: number) =>
  error instanceof ApiError && error.status === status;

export const messageOf = (error: unknown) =>
  error instanceof Error ? error.message : String(error);
