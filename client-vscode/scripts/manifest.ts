/** The extension's manifest: package.json, with the server's settings added from its schema. */

import base from "../package.json";
import { SERVER_SETTINGS } from "../src/schema";

const NOTE = "未设置时以项目的配置文件为准。If this is not set, the project's config applies.";

export function manifest() {
  const { scripts: _a, dependencies: _b, devDependencies: _c, ...shipped } = base;
  const mirrored = Object.entries(SERVER_SETTINGS).map(([key, property], index) => {
    const { description, "x-description-zh": chinese, ...rest } = property;
    const markdownDescription = `${chinese}\n\n${description}\n\n${NOTE}`;
    const schema = unsetByDefault(typed(rest));
    return [
      `zhtypo.${key}`,
      { ...schema, markdownDescription, scope: "resource", order: index + 1 },
    ];
  });
  const { configuration } = base.contributes;
  const properties = { ...configuration.properties, ...Object.fromEntries(mirrored) };
  return {
    ...shipped,
    contributes: { ...base.contributes, configuration: { ...configuration, properties } },
  };
}

interface Schema {
  readonly type: string | string[];
  readonly default?: unknown;
  readonly enum?: unknown[];
  readonly enumItemLabels?: string[];
}

/**
 * The settings page erases a choice that equals the default, and then the project's config wins.
 * So the default is null, which the server takes as unset.
 */
function unsetByDefault(schema: Schema): Schema {
  if (schema.type === "array" || schema.type === "object") return schema;
  const unset = { ...schema, type: [schema.type, "null"].flat(), default: null };
  const choices = schema.type === "boolean" ? [true, false] : schema.enum;
  if (!choices) return unset;
  const label = `跟随配置文件 (Follow the config, or else ${schema.default})`;
  return { ...unset, enum: [null, ...choices], enumItemLabels: [label, ...choices.map(String)] };
}

/** The settings page draws a drop-down only for an enum that also gives its type. */
function typed(schema: object): Schema {
  return JSON.parse(JSON.stringify(schema), (_key, value) =>
    value?.enum ? { type: "string", ...value } : value,
  );
}
