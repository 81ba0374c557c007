// The user's plugin and the project's may both load. The later one answers.
const owners = (globalThis[Symbol.for("holdfast.owners")] ??= new WeakMap());

const textOf = (parts) =>
  parts.filter((part) => part.type === "text" && !part.synthetic && !part.ignored).map((part) => part.text).join("\n");

// The tools that a rule can stop, and our own.
const judged = /^(bash|edit|write|apply_patch|read|grep|holdfast_.*)$/;

const refusalLead = "The user rejected permission to use this specific tool call with the following feedback: ";

export const Holdfast = async (instance) => {
  const { client, directory } = instance;
  const sessions = new Map(); // what OpenCode has shown of each, for the hooks that are not told
  const seen = (id) => sessions.get(id) ?? sessions.set(id, {}).get(id);
  const info = async (id) => (seen(id).info ??= (await client.session.get({ path: { id } })).data);
  const toast = harmless((message) => client.tui.showToast({ body: { message, variant: "info" } }));
  let chores; // the prompts of OpenCode's own title and summary requests
  let pending; // OpenCode does not wait for an event's handler
  const inOrder = (work) => (pending = Promise.resolve(pending).then(harmless(work)).then(() => {}));

  async function root(id) {
    const parent = (await info(id))?.parentID;
    return parent ? root(parent) : id;
  }

  async function send(id, moment, fields) {
    const session = await root(id);
    const { agentType, usage, model } = seen(id);
    const child = session === id ? {} : { agent: id, agent_type: agentType };
    const answer = await relay({ moment, session, dir: directory, ...child, usage: { ...usage, ...model }, ...fields });
    if (answer.notice) toast(answer.notice);
    return answer;
  }

  // A fork does not name its parent, but its copies of the messages keep their times, which are before its own.
  const forkedFrom = harmless(async (id) => {
    const times = async (id) => (await client.session.messages({ path: { id } })).data.map(({ info }) => info.time.created);
    const made = (await info(id)).time.created;
    const copied = (await times(id)).filter((time) => time < made);
    if (!copied.length) return undefined;
    const others = (await client.session.list()).data.filter(({ parentID, time }) => !parentID && time.created < made && time.updated >= copied[0]);
    let best = { shared: 0 };
    for (const other of others.sort((a, b) => a.time.created - b.time.created)) {
      const theirs = await times(other.id);
      const differs = theirs.findIndex((time, i) => time !== copied[i]);
      const shared = differs < 0 ? theirs.length : differs;
      if (shared > best.shared) best = { shared, parent: other.id, parted: differs < 0 ? undefined : new Date(theirs[differs]) };
      if (shared === copied.length) break;
    }
    return best;
  });

  async function start(id) {
    if ((await info(id))?.parentID) return send(id, "subagent-start");
    const { parent, parted } = (await forkedFrom(id)) ?? {};
    return send(id, "start", { parent, parted, source: parent ? "fork" : seen(id).created ? "startup" : "resume" });
  }

  // A call's error could be any text, so it counts as a comment only if the person did refuse that call.
  function notePart({ sessionID, messageID, callID, type, auto, text, tool, state: call }) {
    const state = seen(sessionID);
    if (type === "compaction") state.automatic = auto;
    if (type === "text" && messageID === state.replying && text) state.lastWords = text;
    if (type === "tool" && call.status === "error" && state.refused?.delete(callID) && call.error.startsWith(refusalLead)) {
      inOrder(() => send(sessionID, "after-tool", { tool, args: call.input, refusal: call.error.slice(refusalLead.length) }));
    }
  }

  const handlers = {
    async event({ event: { type, properties } }) {
      if (type === "session.created") {
        Object.assign(seen(properties.info.id), { info: properties.info, created: true });
      } else if (type === "session.deleted") {
        sessions.delete(properties.info.id);
      } else if (type === "message.removed") {
        (seen(properties.sessionID).removed ??= []).push(properties.messageID); // an undo that can no longer be redone
      } else if (type === "message.part.updated") {
        notePart(properties.part);
      } else if (type === "permission.asked") {
        (seen(properties.sessionID).asked ??= new Map()).set(properties.id, properties.tool?.callID);
      } else if (type === "permission.replied") {
        const state = seen(properties.sessionID);
        if (properties.reply === "reject") (state.refused ??= new Set()).add(state.asked.get(properties.requestID));
        state.asked.delete(properties.requestID);
      } else if (type === "session.error" && properties.error?.name === "MessageAbortedError") {
        seen(properties.sessionID).interrupted = true;
      } else if (type === "message.updated" && properties.info.role === "assistant") {
        const { id, sessionID, summary, tokens, time } = properties.info;
        seen(sessionID).replying = summary ? undefined : id;
        const used = tokens.total || tokens.input + tokens.output + tokens.cache.read + tokens.cache.write;
        if (summary || used) seen(sessionID).usage = summary ? undefined : { tokens: used, at: time.created };
      } else if (type === "session.idle" && seen(properties.sessionID).started) {
        const id = properties.sessionID;
        const { lastWords: last_words, interrupted } = seen(id);
        inOrder(async () => ((await info(id))?.parentID ? send(id, "subagent-stop") : send(id, "stop", { last_words, interrupted })));
      }
    },

    dispose: () => pending,

    // What the person typed is the command, and not its template.
    "command.execute.before"({ sessionID, command, arguments: rest }) {
      seen(sessionID).typed = `/${command} ${rest}`.trim();
    },

    async "chat.message"({ sessionID }, { message, parts }) {
      const state = seen(sessionID);
      const prompt = state.typed ?? textOf(parts);
      const first = !state.started;
      Object.assign(state, { typed: undefined, lastWords: undefined, interrupted: undefined, started: true, agentType: message.agent });
      await pending;
      if (first) await start(sessionID);
      const { context: text } = await send(sessionID, "prompt", { prompt, prompt_id: message.id, rewound: state.removed?.splice(0) });
      // Parts are ordered by their ids.
      const id = `${parts.at(-1)?.id ?? message.id.replace("msg", "prt")}h`;
      if (text) parts.push({ id, sessionID, messageID: message.id, type: "text", synthetic: true, text });
    },

    async "experimental.session.compacting"({ sessionID }) {
      await pending;
      await send(sessionID, "before-compact", { automatic: seen(sessionID).automatic, rewound: seen(sessionID).removed?.splice(0) });
    },

    "experimental.chat.messages.transform"(_, { messages }) {
      const last = messages.findLast(({ info }) => info.summary === true && info.finish && !info.error);
      if (last) seen(last.info.sessionID).compaction = { epoch: last.info.id, summary: textOf(last.parts) };
    },

    async "experimental.chat.system.transform"({ sessionID, model }, { system }) {
      chores ??= await harmless(async () =>
        (await client.app.agents()).data.filter((agent) => ["title", "summary", "compaction"].includes(agent.name)),
      )();
      if (!sessionID || chores?.some(({ prompt }) => prompt && system[0]?.startsWith(prompt))) return;
      seen(sessionID).model = { model: model?.id, limit: model?.limit };
      const { context } = await send(sessionID, "request", seen(sessionID).compaction);
      if (context) system.push(context);
    },

    async "tool.execute.before"({ sessionID, tool }, { args }) {
      if (!judged.test(tool)) return;
      const answer = await send(sessionID, "before-tool", { tool, args });
      Object.assign(args, answer.args);
      return answer.denial;
    },

    async "tool.execute.after"({ sessionID, tool, args }, result) {
      const { exit, answers } = result?.metadata ?? {};
      const output = tool === "bash" ? result?.output : undefined;
      const { context } = await send(sessionID, "after-tool", { tool, args, outcome: { exit, answers, output } });
      if (!context) return;
      if (Array.isArray(result.content)) result.content.push({ type: "text", text: context }); // from an MCP server
      else result.output += `\n\n${context}`;
    },

    // Without a session it is the person's own terminal.
    async "shell.env"({ sessionID }, { env }) {
      if (!sessionID) return;
      env.HOLDFAST_AGENT_SHELL = "1";
      env.HOLDFAST_OPENCODE_SESSION = await root(sessionID);
    },
  };

  owners.set(instance, handlers);
  const hook = (handler) => harmless((...args) => (owners.get(instance) === handlers ? handler(...args) : undefined));
  const hooks = Object.fromEntries(Object.entries(handlers).map(([name, handler]) => [name, hook(handler)]));
  return {
    ...hooks,
    // An error stops the call and the model reads it, so a denial is the only one that gets out.
    async "tool.execute.before"(...args) {
      const denial = await hooks["tool.execute.before"](...args);
      if (denial) throw new Error(denial);
    },
  };
};
