// Loads the plugin files named in the arguments as OpenCode would, and calls the
// hooks listed on stdin. Prints each hook's second argument as the plugins left it.
import { readFileSync } from "node:fs";

const notices = [];
const instance = {
  directory: process.cwd(),
  client: {
    session: { get: async ({ path: { id } }) => ({ data: { id, title: id, parentID: id === "child" ? "main" : undefined } }) },
    app: { agents: async () => ({ data: [{ name: "title", prompt: "You are a title generator." }] }) },
    tui: { showToast: async ({ body }) => notices.push(body.message) },
  },
};
const plugins = [];
for (const [i, file] of process.argv.slice(2).entries()) {
  const exported = await import(`data:text/javascript;base64,${readFileSync(file, "base64")}#${i}`);
  for (const plugin of Object.values(exported)) plugins.push(await plugin(instance));
}
const results = [];
for (const [name, input, output] of JSON.parse(readFileSync(0, "utf8"))) {
  try {
    for (const plugin of plugins) await plugin[name](input, output);
    results.push(JSON.stringify(output ?? null));
  } catch (error) {
    if (name !== "tool.execute.before") throw error;
    results.push(JSON.stringify({ thrown: error.message }));
  }
}
for (const plugin of plugins) await plugin.dispose();
console.log(JSON.stringify({ results, notices: notices.join("\n") }));
