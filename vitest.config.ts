import { defineConfig } from "vitest/config";

export default defineConfig({ test: { projects: ["packages/*", "examples", "tests"], maxWorkers: 2 } });
