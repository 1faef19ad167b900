// The entry of `npm run bench`. Each benchmark is a program that reads its own arguments.
const others = new Map<string, () => Promise<unknown>>([
  ["width", () => import("./width/main")],
  ["gpu", () => import("./gpu")],
]);

const other = others.get(process.argv[2]);
if (other) process.argv.splice(2, 1);
await (other ? other() : import("./peers"));

export {};
