import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { manifest } from "../../scripts/manifest";

const read = (name: string) => readFileSync(path.resolve(__dirname, "../..", name), "utf8");
const settings: Record<string, { markdownDescription: string; type?: string }> =
  manifest().contributes.configuration.properties;

test("every setting has a type, and is described in Chinese and then in English", () => {
  assert.equal(settings["zhtypo.model"]?.type, "string");
  assert.equal(settings["zhtypo.fail_on"], undefined);
  for (const [key, { markdownDescription, type }] of Object.entries(settings)) {
    const [chinese = "", english = ""] = markdownDescription.split("\n\n");
    assert.ok(type, key);
    assert.match(chinese, /\p{Script=Han}/u, key);
    assert.match(english, /[a-z]+ [a-z]+/, key);
  }
});

test("the extension has the version of the wheel that it carries", () => {
  assert.equal(read("../pyproject.toml").match(/^version = "(.*)"/m)?.[1], manifest().version);
});

test("the lock file names no registry", () => {
  assert.doesNotMatch(read("package-lock.json"), /"resolved"/);
});
