import { Agent, request as httpRequest, type IncomingMessage } from "node:http";
import { Readable } from "node:stream";
import { isFramed } from "./origin.ts";
import type { Connection, Supervisor } from "./supervisor.ts";

// An agent of our own follows neither the system's proxy nor the environment's.
export const direct = new Agent();

const NOT_SENT = new Set(["host", "origin", "referer", "cookie", "content-length"]);
const NOT_RETURNED = new Set(["connection", "transfer-encoding", "set-cookie"]);
const BODYLESS = new Set([204, 205, 304]);

const UNREACHABLE = {
  problem: {
    en: "Deskhand's backend is not running: wait for it to restart, then try again.",
    zh: "Deskhand 的后端未在运行：请等它重启后再试。",
  },
};

async function send(request: Request, { origin, authorization }: Connection): Promise<IncomingMessage> {
  const { pathname, search } = new URL(request.url);
  const passed = Object.fromEntries([...request.headers].filter(([name]) => !NOT_SENT.has(name)));
  const options = {
    agent: direct,
    method: request.method,
    path: pathname + search,
    headers: isFramed(request.url) ? passed : { ...passed, authorization },
  };
  const body = Buffer.from(await request.arrayBuffer());
  if (body.length > 0) Object.assign(options.headers, { "content-length": body.length });
  return new Promise((resolve, reject) =>
    httpRequest(origin, options, resolve).on("error", reject).end(body),
  );
}

function relay(reply: IncomingMessage, framed: boolean): Response {
  const headers = new Headers();
  for (const [name, value] of Object.entries(reply.headers)) {
    if (!NOT_RETURNED.has(name)) headers.set(name, String(value));
  }
  // The API returns files that the agent wrote. None may ever run as a page of the app's origin.
  headers.append("content-security-policy", framed ? "sandbox allow-scripts" : "sandbox; default-src 'none'");
  headers.set("x-content-type-options", "nosniff");

  const status = reply.statusCode ?? 502;
  if (!BODYLESS.has(status))
    return new Response(Readable.toWeb(reply) as ReadableStream, { status, headers });
  reply.resume();
  return new Response(null, { status, headers });
}

/** Passes the page's request on to the backend, adding the token that the page never sees. */
export async function proxyToBackend(request: Request, backend: Supervisor): Promise<Response> {
  const connection = await backend.connected();
  const reply = connection && (await send(request, connection).catch(() => null));
  return reply ? relay(reply, isFramed(request.url)) : Response.json(UNREACHABLE, { status: 503 });
}
