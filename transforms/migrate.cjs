// The whole migration, as the tool-migrate command makes it.
// Takes --to, --from, --keep-model, --unsafe, --structured-output and --bedrock-profile.
const { createTransform } = require("../dist/transform.cjs");

module.exports = createTransform({});
