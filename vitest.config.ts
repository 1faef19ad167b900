import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { projects: ["packages/*", "bench", "examples", "tests"], maxWorkers: 2 },
});
