import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { manifest } from "../../scripts/manifest";
import { SERVER_SETTINGS } from "../../src/schema";

const read = (name: string) => readFileSync(path.resolve(__dirname, "../..", name), "utf8");
interface Setting {
  markdownDescription: string;
  type?: string | string[];
  default?: unknown;
}
const settings: Record<string, Setting> = manifest().contributes.configuration.properties;

test("every setting has a type, and is described in Chinese and then in English", () => {
  assert.deepEqual(settings["zhtypo.model"]?.type, ["string", "null"]);
  assert.equal(settings["zhtypo.fail_on"], undefined);
  for (const [key, { markdownDescription, type }] of Object.entries(settings)) {
    const [chinese = "", english = ""] = markdownDescription.split("\n\n");
    assert.ok(type, key);
    assert.match(chinese, /\p{Script=Han}/u, key);
    assert.match(english, /[a-z]+ [a-z]+/, key);
  }
});

test("no value that can be chosen is a default, which the settings page would erase", () => {
  for (const key of Object.keys(SERVER_SETTINGS)) {
    assert.match(
      JSON.stringify(settings[`zhtypo.${key}`]?.default ?? null),
      /^(null|\[]|{})$/,
      key,
    );
  }
});

test("rules can be chosen by kind and by id", () => {
  for (const key of ["select", "ignore", "severity"]) {
    const setting = JSON.stringify(settings[`zhtypo.${key}`]);
    assert.ok(setting.includes('"sound"') && setting.includes('"term/replacement"'), key);
  }
});

test("an untrusted workspace can name no file", () => {
  const { restrictedConfigurations } = manifest().capabilities.untrustedWorkspaces;
  const naming = Object.keys(settings).filter((key) => /(_files?|Path|config)$/.test(key));
  assert.deepEqual(new Set(restrictedConfigurations), new Set(naming));
});

test("the extension has the version of the wheel that it carries", () => {
  assert.equal(read("../pyproject.toml").match(/^version = "(.*)"/m)?.[1], manifest().version);
});

test("the lock file names no registry", () => {
  assert.doesNotMatch(read("package-lock.json"), /"resolved"/);
});
