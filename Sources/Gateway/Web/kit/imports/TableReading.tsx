import type { TablePreview } from "api-types";
import { useState } from "react";
import { perform } from "../api/actions";
import { messageFor } from "../api/problem";
import { Button } from "../components/Button";
import { Badge } from "../components/Display";
import { CurrencySelect, type Option, Select } from "../components/Fields";
import { Card } from "../components/Screen";
import { Notice } from "../components/States";
import { joinFacts } from "../core/format";
import { plural, t } from "../core/translate";
import { DoubtfulRows } from "./DoubtfulRows";
import type { ReadingOptions } from "./FileOptions";
import { encodings, roleTitle, settings, verdicts } from "./tableLabels";
import type { FileReading } from "./useFileReading";

interface PartProps {
  table: TablePreview;
  choose(change: ReadingOptions): void;
}

/** The API's role for a column that is left out. */
const noRole = "-";
const yearsOffered = 20;
/** A phone shows about two columns, and these are what a row is judged by. */
const leadingRoles = ["amount", "debit", "credit", "payee", "details", "date"];

const nameOf = ({ heading }: { heading: string }, index: number) =>
  heading || t("Column {number}", { number: index + 1 });

function rankOf(role: string | null | undefined) {
  if (!role) return leadingRoles.length + 1;
  return leadingRoles.includes(role) ? leadingRoles.indexOf(role) : leadingRoles.length;
}

/** A table's first rows as they are understood, with all that the user can change about that. */
export function TableReading({ reading }: { reading: FileReading }) {
  const { table } = reading;
  if (!table) return null;
  const choose = (change: ReadingOptions) => void perform(() => reading.choose(change));
  const leftOut = table.columns.flatMap((column, index) =>
    column.role ? [] : [nameOf(column, index)],
  );
  const missing = table.missingRoles.map(roleTitle).join(", ");

  return (
    <Card>
      <h2>{t("How the table is read")}</h2>
      <p className="small muted">
        {joinFacts(
          plural(table.lineCount, "{count} row", "{count} rows"),
          table.isRemembered && t("as you chose last time"),
          leftOut.length > 0 && t("Left out: {names}", { names: leftOut.join(", ") }),
        )}
      </p>
      {missing && <Notice tone="warn">{t("Choose the column for: {missing}", { missing })}</Notice>}
      {!missing && table.questions.includes("columns") && (
        <Notice tone="warn">{t("Most rows cannot be read. Say which column is what.")}</Notice>
      )}
      <Lines key={table.columns.length} table={table} choose={choose} />
      <FirstProblem table={table} />
      <Settings table={table} choose={choose} />
      {!reading.isRead && (
        <div className="cluster end">
          <Button kind="primary" disabled={table.questions.length > 0} onClick={reading.read}>
            {t("Read it this way")}
          </Button>
        </div>
      )}
    </Card>
  );
}

function Lines({ table, choose }: PartProps) {
  const roles: Option[] = [
    [noRole, t("Leave out")],
    ...table.roles.map((role): Option => [role, roleTitle(role)]),
  ];

  const assign = (role: string, place: number) => {
    // A role belongs to one column, so the column that had it loses it.
    const chosenRoles = table.columns.map((column, index) => {
      if (index === place) return role;
      if (column.role === role) return noRole;
      return column.role ?? noRole;
    });
    choose({ columns: chosenRoles });
  };

  const hasVerdicts = table.lines.some(({ verdict }) => verdict);
  // A column stays where it is when the user gives it another role.
  const [ranks] = useState(table.columns.map(({ role }) => rankOf(role)));
  const columns = table.columns
    .map((column, place) => ({ ...column, place, name: nameOf(column, place) }))
    .sort((one, other) => (ranks[one.place] ?? 0) - (ranks[other.place] ?? 0));

  return (
    <div className="table-reading">
      <table>
        <thead>
          <tr>
            {hasVerdicts && <td />}
            {columns.map(({ place, name, role }) => (
              <th key={place} scope="col">
                <Select
                  label={name}
                  options={roles}
                  value={role ?? noRole}
                  onChange={({ target }) => assign(target.value, place)}
                />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...table.lines.entries()].map(([number, { cells, verdict }]) => {
            const [title, tone] = verdicts[verdict ?? ""] ?? [];
            return (
              <tr key={number}>
                {hasVerdicts && <td>{title && <Badge tone={tone}>{title}</Badge>}</td>}
                {columns.map(({ place, role }) => (
                  <td key={place} className={role ? undefined : "muted"}>
                    {cells[place]}
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}

/** On a phone, the cell at fault may be out of sight. */
function FirstProblem({ table }: { table: TablePreview }) {
  const problem = table.lines.find((line) => line.problem)?.problem;
  const isAskedBelow = table.doubts?.some((doubt) => doubt.problem.reason === problem?.reason);
  if (!problem || isAskedBelow) return null;
  return <p className="small warn">{messageFor(problem.code, problem)}</p>;
}

function Settings({ table, choose }: PartProps) {
  const { reading, questions } = table;
  return (
    <div className="table-settings">
      {settings.map(({ name, label, question, options }) => {
        const isAsked = questions.includes(name);
        if (!isAsked && !reading[name]) return null;
        return (
          <Select
            key={name}
            label={label}
            hint={isAsked && <span className="warn">{question}</span>}
            options={isAsked ? [["", t("Choose…")], ...options] : options}
            value={isAsked ? "" : (reading[name] ?? "")}
            onChange={({ target }) => choose({ [name]: target.value })}
          />
        );
      })}
      {questions.includes("currency") && (
        <CurrencySelect
          label={t("Which currency is it in?")}
          value=""
          onChange={({ target }) => choose({ currency: target.value })}
        />
      )}
      <DoubtfulRows table={table} choose={choose} />
      <Year table={table} choose={choose} />
      <Letters table={table} choose={choose} />
    </div>
  );
}

/** For dates that are written without one. */
function Year({ table: { reading, questions }, choose }: PartProps) {
  const { year } = reading;
  if (!year) return null;
  const isAsked = questions.includes("year");
  const thisYear = new Date().getFullYear();
  const recent = Array.from({ length: yearsOffered }, (_, age) => thisYear - age);
  const years = recent.includes(year) ? recent : [year, ...recent];
  const options = years.map((offered): Option => [String(offered), String(offered)]);
  return (
    <Select
      label={t("Year of the latest row")}
      hint={isAsked && <span className="warn">{t("The file names no year.")}</span>}
      options={isAsked ? [["", t("Choose…")], ...options] : options}
      value={isAsked ? "" : String(year)}
      onChange={({ target }) => choose({ year: Number(target.value) })}
    />
  );
}

/** The encoding. Where it is in doubt, the user picks among spellings, which anyone can judge. */
function Letters({ table: { reading, spellings, questions }, choose }: PartProps) {
  const { encoding } = reading;
  if (spellings) {
    const isAsked = questions.includes("encoding");
    const options = spellings.map(({ encoding, text }): Option => [encoding, text]);
    return (
      <Select
        label={t("Letters")}
        hint={isAsked && <span className="warn">{t("Which of these is spelt right?")}</span>}
        options={isAsked ? [["", t("Choose…")], ...options] : options}
        value={isAsked ? "" : (encoding ?? "")}
        onChange={({ target }) => choose({ encoding: target.value })}
      />
    );
  }
  if (!encoding || encoding.startsWith("utf-")) return null;
  const isListed = encodings.some(([name]) => name === encoding);
  return (
    <Select
      label={t("Letters")}
      options={isListed ? encodings : [[encoding, encoding], ...encodings]}
      value={encoding}
      onChange={({ target }) => choose({ encoding: target.value })}
    />
  );
}
