import { defineConfig } from "vitest/config";

export default defineConfig({
  // Many tests start processes, which a busy machine slows down.
  test: { include: ["test/**/*.test.ts"], testTimeout: 180_000, hookTimeout: 180_000 },
});
