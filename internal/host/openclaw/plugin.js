// What OpenClaw has shown of each conversation, by its key, for the hooks that are not told.
// It registers a plugin several times in one process.
const conversations = (globalThis[Symbol.for("holdfast.conversations")] ??= new Map());
const seen = (key) => conversations.get(key) ?? conversations.set(key, {}).get(key);
const owners = (globalThis[Symbol.for("holdfast.chatOwners")] ??= new Set());
const senderOf = ({ channel, accountId, senderId }) => JSON.stringify([channel, accountId, senderId]);
// The tools that a rule can stop, and our own.
const judged = /^(exec|edit|write|apply_patch|read|grep|holdfast__.*)$/;

function register(api) {
  const on = (name, handler) => api.on(name, harmless(handler));
  const entryOf = harmless((sessionKey) => api.runtime.agent.session.getSessionEntry({ sessionKey }));

  async function identify(key, sessionId) {
    const entry = await entryOf(key);
    // /new keeps the id, but not the start.
    const id = [sessionId ?? entry?.sessionId, entry?.sessionStartedAt].filter(Boolean).join("-");
    const parent = entry?.spawnedBy && (await identify(entry.spawnedBy, seen(entry.spawnedBy).sessionId));
    return parent?.session ? { session: parent.session, agent: id, dir: seen(entry.spawnedBy).who?.dir } : { session: id };
  }

  async function send(key, moment, fields) {
    const { who, usage, limit } = seen(key);
    if (!who) return {};
    const answer = await relay({ moment, ...who, usage: { ...usage, limit }, ...fields });
    if (answer.notice) api.logger?.info(answer.notice);
    return answer;
  }

  // OpenClaw keeps nothing that is added to a prompt, so it is repeated until the next compaction.
  async function hear(key, prompt) {
    const { context } = await send(key, "prompt", prompt);
    if (context) seen(key).told.push(context);
  }

  on("before_prompt_build", async (event, ctx) => {
    const key = ctx.sessionKey;
    if (!key) return undefined;
    const state = seen(key);
    const before = state.who;
    const who = await identify(key, ctx.sessionId);
    Object.assign(state, { who: { ...who, dir: who.dir ?? ctx.workspaceDir }, sessionId: ctx.sessionId });
    if (who.session !== before?.session || who.agent !== before?.agent) {
      const parent = state.moved ? before?.session : undefined;
      Object.assign(state, { moved: false, usage: undefined, told: [] });
      const source = parent ? "fork" : event.messages.length ? "resume" : "startup";
      await (who.agent ? send(key, "subagent-start") : send(key, "start", { source, parent }));
    }

    const last = event.messages.findLast((message) => message.role === "compactionSummary");
    const epoch = last && String(last.timestamp);
    if (epoch !== state.epoch) Object.assign(state, { epoch, told: [] });

    // A retry builds the same prompt again.
    const id = event.currentUserMessageId ?? ctx.runId;
    if (!id || id !== state.promptId) {
      state.promptId = id;
      const prompt = { prompt: event.currentUserMessage ?? event.prompt, prompt_id: id, origin: ctx.inputProvenance?.kind, trigger: ctx.trigger };
      // Only the next hook says whether a chat's sender is the owner, so a new sender's words wait for it.
      state.waiting = ctx.senderId && !owners.has(senderOf(ctx)) ? prompt : undefined;
      await hear(key, state.waiting ? {} : prompt);
    }
    const { context } = await send(key, "request", { epoch, summary: last?.summary });
    const text = [context, ...state.told].filter(Boolean).join("\n");
    return text ? { appendSystemContext: text } : undefined;
  });

  const learnSender = harmless(async ({ senderIsOwner }, ctx) => {
    const state = seen(ctx.sessionKey);
    const prompt = state.waiting;
    state.waiting = undefined;
    if (ctx.senderId) owners[senderIsOwner ? "add" : "delete"](senderOf(ctx));
    if (!prompt) return;
    await hear(ctx.sessionKey, { ...prompt, stranger: !senderIsOwner });
    if (!senderIsOwner && !api.config?.commands?.ownerAllowFrom?.length) {
      api.logger?.warn("holdfast: no rule is taken from a chat until you name yourself in commands.ownerAllowFrom.");
    }
  });
  // Any other answer would block the turn.
  api.on("before_agent_run", (event, ctx) => learnSender(event, ctx).then(() => ({ outcome: "pass" })));

  on("before_tool_call", async ({ toolName, params }, ctx) => {
    if (!judged.test(toolName)) return;
    const { args, denial } = await send(ctx.sessionKey, "before-tool", { tool: toolName, args: params });
    if (denial) return { block: true, blockReason: denial };
    return args && { params: args };
  });

  // Unlike after_tool_call, this can add to what the model reads.
  const afterTool = harmless(async ({ toolName, args, result, isError }, ctx) => {
    const { exitCode, status } = result.details ?? {};
    const output = toolName === "exec" ? result.content?.find((part) => part.type === "text")?.text : undefined;
    const outcome = { exit: exitCode, output, failed: isError || status === "error" };
    const { context } = await send(ctx.sessionKey, "after-tool", { tool: toolName, args, outcome });
    return context && { result: { ...result, content: [...result.content, { type: "text", text: context }] } };
  });
  api.registerAgentToolResultMiddleware?.(afterTool, { runtimes: ["openclaw"] });

  // This hook takes no promise.
  api.on("before_message_write", (event, ctx) => {
    const { usage, timestamp, model } = event?.message ?? {};
    if (usage?.totalTokens) seen(ctx?.sessionKey).usage = { tokens: usage.totalTokens, at: timestamp, model };
  });
  on("model_call_started", ({ contextTokenBudget }, ctx) => {
    seen(ctx.sessionKey).limit = { context: contextTokenBudget };
  });

  on("before_compaction", async (_, ctx) => void (await send(ctx.sessionKey, "before-compact")));
  // The run may go on without building its prompt again.
  on("after_compaction", async ({ previousSessionId }, ctx) => {
    Object.assign(seen(ctx.sessionKey), { usage: undefined, moved: Boolean(previousSessionId) });
    if (!seen(ctx.sessionKey).who?.agent) await send(ctx.sessionKey, "start", { source: "compact" });
  });
  on("agent_end", async (event, ctx) => {
    if (seen(ctx.sessionKey).who?.agent) return void (await send(ctx.sessionKey, "subagent-stop"));
    const last = event?.messages?.at(-1);
    const said = last?.role === "assistant" && Array.isArray(last.content) ? last.content : [];
    const last_words = said.findLast((part) => part.type === "text")?.text;
    await send(ctx.sessionKey, "stop", { last_words, interrupted: last?.stopReason === "aborted" });
  });
}

export default { id: "holdfast", name: "holdfast", register };
