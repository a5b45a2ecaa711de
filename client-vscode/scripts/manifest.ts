/** The extension's manifest: package.json, with the server's settings added from its schema. */

import base from "../package.json";
import { SERVER_SETTINGS } from "../src/schema";

const NOTE = "未设置时以项目的配置文件为准。If this is not set, the project's config applies.";

export function manifest() {
  const { scripts: _a, dependencies: _b, devDependencies: _c, ...shipped } = base;
  const mirrored = Object.entries(SERVER_SETTINGS).map(([key, property], index) => {
    const { description, "x-description-zh": chinese, ...rest } = property;
    const markdownDescription = `${chinese}\n\n${description}\n\n${NOTE}`;
    const setting = { ...typed(rest), markdownDescription, scope: "resource", order: index + 1 };
    return [`zhtypo.${key}`, setting];
  });
  const { configuration } = base.contributes;
  const properties = { ...configuration.properties, ...Object.fromEntries(mirrored) };
  return {
    ...shipped,
    contributes: { ...base.contributes, configuration: { ...configuration, properties } },
  };
}

/** The settings page draws a drop-down only for an enum that also gives its type. */
function typed(schema: object): object {
  return JSON.parse(JSON.stringify(schema), (_key, value) =>
    value?.enum ? { type: "string", ...value } : value,
  );
}
