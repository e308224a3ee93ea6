// Calls of the JSON API. Phrases go in the body, so that no log on the way holds them.

async function call(path, options) {
  const reply = await fetch(`api/${path}`, options).catch((error) => {
    throw error.name === "AbortError" ? error : new Error("The server cannot be reached.");
  });
  const body = await reply.json().catch(() => null);
  if (reply.ok && body) return body;
  throw new Error(body?.detail ?? `The server answered with status ${reply.status}.`);
}

function post(path, body, signal) {
  const headers = { "Content-Type": "application/json" };
  return call(path, { method: "POST", headers, body: JSON.stringify(body), signal });
}

export const terminologies = () => call("terminologies");
export const map = (asked, signal) => post("map", asked, signal);
export const search = (asked, signal) => post("search", asked, signal);

export function concept(code, terminology, signal) {
  return call(`concepts/${encodeURIComponent(code)}?${new URLSearchParams({ terminology })}`, { signal });
}

/** Runs `task(signal)` and drops the run before it, so a slow reply never replaces a newer one. */
export function latestOnly() {
  let running;
  return async (task, show, fail) => {
    running?.abort();
    const { signal } = (running = new AbortController());
    try {
      const result = await task(signal);
      if (!signal.aborted) show(result);
    } catch (error) {
      if (!signal.aborted) fail(error);
    }
  };
}
