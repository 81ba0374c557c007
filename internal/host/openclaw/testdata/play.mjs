// Registers the plugin named in the argument as OpenClaw would, and calls the
// hooks listed on stdin. Prints what each returned.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const notices = [];
const hooks = {};
const entries = { main: { sessionId: "m", sessionStartedAt: 1 }, child: { sessionId: "c", sessionStartedAt: 1, spawnedBy: "main" } };
const { default: plugin } = await import(pathToFileURL(process.argv[2]));
plugin.register({
  on: (name, handler) => (hooks[name] = handler),
  registerAgentToolResultMiddleware: (handler) => (hooks.middleware = handler),
  runtime: { agent: { session: { getSessionEntry: ({ sessionKey }) => entries[sessionKey] } } },
  logger: { info: (line) => notices.push(line), warn: (line) => notices.push(line) },
});
hooks["/new"] = () => void entries.main.sessionStartedAt++;
const results = [];
for (const [name, event, ctx] of JSON.parse(readFileSync(0, "utf8"))) {
  const result = await hooks[name](event, { sessionKey: "main", workspaceDir: process.cwd(), ...ctx });
  results.push(JSON.stringify(result ?? null));
}
console.log(JSON.stringify({ results, notices: notices.join("\n") }));
