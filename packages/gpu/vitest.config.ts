import { mergeConfig } from "vitest/config";
import { softwareAdapterEnv } from "../../scripts/swiftshader.mjs";
import base from "../../vitest.base";

// Name a driver in VK_DRIVER_FILES to run the tests on hardware.
export default mergeConfig(base, { test: { env: process.env.VK_DRIVER_FILES ? {} : softwareAdapterEnv() } });
