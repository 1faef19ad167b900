// A software Vulkan driver for Dawn, so that real shaders run on a machine without a GPU. It needs no root.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const cache = fileURLToPath(new URL("../.cache", import.meta.url));
const home = join(cache, "swiftshader");
const driver = join(home, "vk_swiftshader_icd.json");

/** Takes the loader and the driver out of Debian's `chromium-common`, using package lists of its own. */
function fetchInto(work) {
  const run = (command, ...args) =>
    execFileSync(command, args, { cwd: work, stdio: "pipe", timeout: 180_000 });
  const apt = ["-o", `Dir::State::Lists=${join(work, "lists")}`, "-o", `Dir::Cache=${work}`];
  mkdirSync(join(work, "lists", "partial"), { recursive: true });
  mkdirSync(join(work, "files"));
  run("apt-get", ...apt, "update");
  run("apt-get", ...apt, "download", "chromium-common");
  const archive = readdirSync(work).find((name) => name.endsWith(".deb"));
  const unpack = `dpkg-deb --fsys-tarfile "$1" | tar x -C files --strip-components=4 --wildcards "$2" "$3"`;
  run("sh", "-c", unpack, "sh", `./${archive}`, "*/libvulkan.so.1", "*swiftshader*");
  // One rename publishes all the files, so a run beside this one never sees half of them.
  renameSync(join(work, "files"), home);
}

/**
 * The environment variables that give a new process the SwiftShader adapter, which is fetched on first use.
 * @returns {Record<string, string> | undefined} `undefined` where it cannot be fetched.
 */
export function softwareAdapterEnv() {
  if (process.platform !== "linux") return undefined;
  if (!existsSync(driver)) {
    let work;
    try {
      mkdirSync(cache, { recursive: true });
      work = mkdtempSync(join(cache, "fetch-"));
      fetchInto(work);
    } catch (error) {
      if (!existsSync(driver)) {
        console.warn(`Could not fetch the SwiftShader software adapter: ${error.message.split("\n")[0]}`);
        return undefined;
      }
    } finally {
      if (work) rmSync(work, { recursive: true, force: true });
    }
  }
  const libraries = [home, process.env.LD_LIBRARY_PATH].filter(Boolean).join(delimiter);
  return { LD_LIBRARY_PATH: libraries, VK_DRIVER_FILES: driver };
}
