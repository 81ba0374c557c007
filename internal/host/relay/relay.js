import { spawn } from "node:child_process";

// A hook ends itself within two seconds; the rest is for a loaded machine.
const patience = 3000;

// relay gives holdfast's answer, or an empty one if it is missing, slow or broken.
function relay(payload) {
  let timer;
  return new Promise((resolve, reject) => {
    const input = JSON.stringify(payload);
    const child = spawn(command[0], command.slice(1), { stdio: ["pipe", "pipe", "ignore"], windowsHide: true });
    timer = setTimeout(() => {
      reject(new Error("holdfast is too slow"));
      child.kill("SIGKILL");
      child.stdout?.destroy();
    }, patience);
    let output = "";
    child.on("error", reject).on("close", () => resolve(output));
    child.stdout.setEncoding("utf8").on("error", reject).on("data", (text) => (output += text));
    child.stdin.on("error", () => {}).end(input);
  })
    .then((output) => JSON.parse(output) ?? {})
    .catch(() => ({}))
    .finally(() => clearTimeout(timer));
}

// harmless keeps a handler's failure from the host, where it would stop a tool or a turn.
function harmless(handler) {
  return async (...args) => {
    try {
      return await handler(...args);
    } catch {
      return undefined;
    }
  };
}
