// .ci/lint-js runs this, with NODE_PATH set to where the packages are.
const { configs } = require("@eslint/js");

module.exports = [
  configs.recommended,
  {
    rules: {
      "no-undef": "off", // tsc knows each file's globals, and checks this
      eqeqeq: "error",
      "no-eval": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Text from a log must stay text.",
        })),
      ],
    },
  },
];
