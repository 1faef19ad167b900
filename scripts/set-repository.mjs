// Writes `repository` into each package's manifest, just before publishing. npm requires it to name the repository
// whose workflow publishes, so it comes from the workflow and stays right in a fork or after a move.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packages, root } from "./entries.mjs";

const address = process.argv[2]?.match(/^(https:\/\/[^/]+\/[^/]+\/[^/]+?)(\.git)?\/?$/)?.[1];
if (!address) {
  console.error("Usage: node scripts/set-repository.mjs https://github.com/OWNER/REPOSITORY");
  process.exit(1);
}

for (const name of packages) {
  const directory = `packages/${name}`;
  const path = join(root, directory, "package.json");
  const manifest = JSON.parse(readFileSync(path, "utf8"));
  manifest.repository = { type: "git", url: `git+${address}.git`, directory };
  writeFileSync(path, `${JSON.stringify(manifest, null, 2)}\n`);
}
