// Run from the top of the repository, by ../lint-web.
import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  // A test runs in Node.js, and hands functions to the browser.
  { files: [".ci/web/tests/*.mjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ["crates/**/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
    rules: {
      strict: ["error", "global"],
      // Names come from users' files, and must never be read as markup.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
];
