// Walks the files under app/, so that a page that is added later is walked too.
import { readdirSync } from "node:fs";
import path from "node:path";
import { expect, test } from "./fixtures";

const SIGNED_IN = path.join(import.meta.dirname, "../app/(app)");
const pages = readdirSync(SIGNED_IN, { recursive: true })
  .filter((file: string) => path.basename(file) === "page.tsx")
  .map((file: string) => `/${file}`.replace(/\/page\.tsx$/, "") || "/");

test("every page sends a stranger to sign in, and shows a project to its members alone", async ({
  call,
  stranger,
  member,
  request,
}) => {
  const { id } = await call("createProject", { name: "Confidential work" });
  const outsider = await member((await call("createProject", { name: "Another project" })).id, "admin");
  const viewer = await member(id, "viewer");

  for (const page of pages) {
    const address = page.replace("[projectId]", id).replace(/\[\w+\]/g, "unknown");
    const turnedAway = await stranger.request.get(address);
    expect(new URL(turnedAway.url()).pathname, page).toBe("/sign-in");

    const hidden = await outsider.request.get(address);
    expect(await hidden.text(), page).not.toContain("Confidential");
    if (page.includes("[projectId]")) expect(hidden.status(), page).toBe(404);

    expect([200, 404], `${page} as a viewer`).toContain((await viewer.request.get(address)).status());
    expect((await request.get(address)).status(), `${page} as an admin`).toBeLessThan(500);
  }
  expect((await viewer.request.get("/people")).status()).toBe(404);
  expect((await stranger.request.get("/favicon.ico")).headers()["content-type"]).toContain("image/");
});
