import { readdirSync, readFileSync } from "node:fs";

const folder = "/usr/share/bootstrap-icons/svg";

export const iconNames = readdirSync(folder).map((file) => file.replace(/\.svg$/, ""));

/**
 * A CSS mask for each Bootstrap icon whose name the sources quote, so that icons cost no
 * JavaScript.
 */
export function iconStyles(sources) {
  const quoted = new Set(sources.flatMap((text) => text.match(/(?<=")[a-z0-9-]+(?=")/g) ?? []));
  return iconNames
    .filter((name) => quoted.has(name))
    .map(rule)
    .join("\n");
}

function rule(name) {
  const svg = readFileSync(`${folder}/${name}.svg`, "utf8")
    .replace(/ (class|width|height)="[^"]*"(?=[^>]*viewBox)/g, "")
    .replace(/\s+/g, " ")
    .replaceAll('"', "'")
    .replaceAll("#", "%23");
  return `.icon-${name}{--icon:url("data:image/svg+xml,${svg}")}`;
}
