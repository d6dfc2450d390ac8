// Reads the OpenAPI document on standard input, and writes the app's generated types into the given
// folder.
import { mkdirSync, writeFileSync } from "node:fs";
import { json } from "node:stream/consumers";
import { iconNames } from "./icons.mjs";

const scalars = {
  string: "string",
  integer: "number",
  number: "number",
  boolean: "boolean",
  null: "null",
};
const union = (words) => words.map((word) => JSON.stringify(word)).join(" | ");
const field = (name, type, required) => `${JSON.stringify(name)}${required ? "" : "?"}: ${type}`;

function typeOf(schema) {
  if (schema.$ref) return schema.$ref.split("/").at(-1);
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(" | ");
  if (schema.enum) return union(schema.enum);
  if (schema.type === "array") return `(${typeOf(schema.items)})[]`;
  if (schema.additionalProperties) {
    return `{ [key: string]: ${typeOf(schema.additionalProperties)} }`;
  }
  if (!schema.properties) return scalars[schema.type] ?? "unknown";
  const fields = Object.entries(schema.properties).map(([name, property]) =>
    field(name, typeOf(property), schema.required.includes(name)),
  );
  return `{ ${fields.join("; ")} }`;
}

function contentType(content) {
  if (!content) return "undefined";
  return content["application/json"] ? typeOf(content["application/json"].schema) : "Blob";
}

function inputType({ parameters, requestBody }) {
  const within = (place) => parameters.filter((parameter) => parameter.in === place);
  const declare = ({ name, schema, required }) => field(name, typeOf(schema), required);
  const fields = within("path").map(declare);
  const query = within("query");
  if (query.length) {
    fields.push(
      field(
        "query",
        `{ ${query.map(declare).join("; ")} }`,
        query.some((p) => p.required),
      ),
    );
  }
  if (requestBody) fields.push(field("body", contentType(requestBody.content), true));
  return `{ ${[...fields, "idempotencyKey?: string"].join("; ")} }`;
}

const document = await json(process.stdin);
const schemas = Object.entries(document.components.schemas).map(
  ([name, s]) => `export type ${name} = ${typeOf(s)};`,
);
const routes = Object.entries(document.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => {
    const output = contentType(Object.values(operation.responses)[0].content);
    return `  "${method.toUpperCase()} ${path}": { input: ${inputType(operation)}; output: ${output} };`;
  }),
);

const out = process.argv[2];
mkdirSync(out, { recursive: true });
writeFileSync(
  `${out}/api.d.ts`,
  [...schemas, "export interface Routes {", ...routes, "}\n"].join("\n"),
);
writeFileSync(`${out}/icons.d.ts`, `export type IconName = ${union(iconNames)};\n`);
