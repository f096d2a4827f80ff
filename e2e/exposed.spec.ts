// An installation that other machines can reach: on all of its addresses, and behind a proxy that ends TLS.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile, rm } from "node:fs/promises";
import { request as forward } from "node:http";
import { createServer } from "node:https";
import path from "node:path";
import { test } from "@playwright/test";
import getPort from "get-port";
import { startServer } from "@/test/server";
import { tinyOrder } from "@/test/tiny-order";
import { expect, join, PASSWORD, temporaryHome } from "./fixtures";

test.use({ ignoreHTTPSErrors: true });

let home: string;
test.beforeEach(async () => {
  home = await temporaryHome();
});
test.afterEach(() => rm(home, { recursive: true, force: true }));

/** Like nginx by default, it gives the server the server's own address as the host. */
async function startProxy(port: number, serverPort: number) {
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => path.join(home, name));
  const options = ["-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=doctune.localhost"];
  execFileSync("openssl", ["req", ...options, "-keyout", key, "-out", cert], { stdio: "ignore" });
  const proxy = createServer({ key: await readFile(key), cert: await readFile(cert) }, (request, response) => {
    const { method, url, socket } = request;
    const headers = { ...request.headers, host: `127.0.0.1:${serverPort}`, "x-forwarded-for": socket.remoteAddress };
    const onward = forward({ host: "127.0.0.1", port: serverPort, method, path: url, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    request.pipe(onward).on("error", () => response.destroy());
  });
  await once(proxy.listen(port, "127.0.0.1"), "listening");
  return proxy;
}

test("behind an https proxy: links, cookies, uploads, live runs and the limit on wrong passwords", async ({
  page,
  context,
  request,
}) => {
  const [port, proxyPort] = [await getPort(), await getPort()];
  const url = `https://doctune.localhost:${proxyPort}`;
  const server = await startServer(home, ["--no-sample", "--port", String(port), "--url", url]);
  const proxy = await startProxy(proxyPort, port);
  try {
    await page.goto(server.adminLink);
    await page.getByLabel("Name").fill("Admin");
    await page.getByLabel("Email").fill("admin@example.com");
    await page.getByLabel("Password").fill(PASSWORD);
    await page.getByRole("button", { name: "Create account" }).click();
    await page.waitForURL(`${url}/`);
    expect(await context.cookies()).toMatchObject([{ secure: true, httpOnly: true, sameSite: "Lax" }]);

    const call = (name: string, input: object) =>
      page.evaluate(
        async ([name, body]) => (await fetch(`/api/call/${name}`, { method: "POST", body })).json(),
        [name, JSON.stringify(input)],
      );
    const { id: projectId } = await call("createProject", { name: "Behind a proxy" });
    expect((await call("inviteMember", { projectId, role: "viewer" })).link).toContain(`${url}/join/`);

    const orders = await Promise.all([1, 2, 3].map((index) => tinyOrder(index)));
    await page.goto(`${url}/projects/${projectId}/import`);
    await page.getByLabel("Files to import").setInputFiles(
      orders.flatMap(({ bytes, label: { customer } }, index) => [
        { name: `${index}.pdf`, mimeType: "", buffer: bytes },
        { name: `${index}.json`, mimeType: "", buffer: Buffer.from(JSON.stringify({ customer })) },
      ]),
    );
    await expect(page.getByText("6 files imported.")).toBeVisible();
    const { id: runId } = await call("startRun", { projectId, brief: { iterations: 1 } });
    const run = `/projects/${projectId}/runs/${runId}`;
    const firstEvent = (address: string) =>
      new Promise((resolve) => new EventSource(address).addEventListener("message", ({ data }) => resolve(data)));
    expect(await page.evaluate(firstEvent, `/api${run}/events`)).toContain(runId);

    await context.clearCookies();
    await page.goto(url + run);
    await expect(page).toHaveURL(`${url}/sign-in?${new URLSearchParams({ next: run })}`);

    const signIn = async (forwarded: string, password: string) => {
      const options = { data: { email: "admin@example.com", password }, headers: { "x-forwarded-for": forwarded } };
      return (await request.post(`http://127.0.0.1:${port}/api/account/sign-in`, options)).status();
    };
    for (let count = 0; count < 10; count++) await signIn(`127.0.1.${count}, 127.0.0.2`, "not the password");
    expect([await signIn("127.0.0.2", PASSWORD), await signIn("127.0.0.3", PASSWORD)]).toEqual([429, 200]);
  } finally {
    proxy.close().closeAllConnections();
    await server.stop();
  }
});

test("with --host 0.0.0.0, people work under any address of the machine, but under no other name", async ({ page }) => {
  const server = await startServer(home, ["--no-sample", "--host", "0.0.0.0"]);
  try {
    // Only Linux has a second loopback address, which a server on 127.0.0.1 alone would not answer.
    const url = `http://${process.platform === "linux" ? "127.0.0.2" : "localhost"}:${new URL(server.url).port}`;
    expect(server.url).not.toContain("0.0.0.0");
    await page.goto(`${url}/`);
    await expect(page).toHaveURL(`${url}/sign-in`);
    const post = (address: string, options) => page.request.post(url + address, options);
    await join({ post } as never, server.adminLink, "Admin");
    const create = async (headers) =>
      (await post("/api/call/createProject", { data: { name: "Open" }, headers })).status();
    expect(await create({ origin: url })).toBe(200);
    expect(await create({ origin: "http://127.0.0.3" })).toBe(403);
    expect(await create({ host: "elsewhere.example" })).toBe(403);
    await page.goto(url);
    await expect(page.getByRole("link", { name: "Open" })).toBeVisible();
  } finally {
    await server.stop();
  }
});
