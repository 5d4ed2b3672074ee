import js from "@eslint/js";

// The type checker knows which globals there are.
export default [js.configs.recommended, { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error" } }];
