// Starting Chromium with or without each way of drawing, and the desktop program beside it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

import { serve } from "./server.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const SITE = join(ROOT, "target/web");
const TARGET = process.env.CARGO_TARGET_DIR ?? join(ROOT, "target");

/** The browser can reach nothing but loopback. */
const QUIET = [
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];
const GRAPHICS = {
  webgpu: ["--enable-unsafe-webgpu", "--enable-features=Vulkan", "--use-vulkan=swiftshader", "--use-angle=swiftshader"],
  gl: ["--enable-unsafe-swiftshader"],
  none: ["--disable-gpu", "--disable-software-rasterizer"],
};

/** @typedef {keyof typeof GRAPHICS} Graphics */
/** @typedef {{ after(cleanUp: () => unknown): void }} Owner */

/** @param {string} path */
export function isNetworkPart(path) {
  return /\/net(\.js|_bg\.wasm)$/.test(path);
}

function findChromium() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  return process.env.CHROMIUM ?? onPath.find(existsSync) ?? assert.fail("install chromium, or name it in CHROMIUM");
}

/**
 * Serves the site, and opens a browser with a new profile. Both end with their owner.
 * @param {Owner} owner
 * @param {Graphics} graphics
 * @param {import("playwright-core").BrowserContextOptions} [options]
 * @param {string[]} [otherServers] What the page may contact besides the site.
 */
export async function visit(owner, graphics, options, otherServers = []) {
  assert(existsSync(SITE), "run web/build first");
  const browser = await chromium.launch({ executablePath: findChromium(), args: [...QUIET, ...GRAPHICS[graphics]] });
  const site = await serve(SITE);
  const context = await browser.newContext({ viewport: { width: 800, height: 600 }, ...options });
  /** @type {string[]} */
  const strayRequests = [];
  context.on("request", (request) => {
    const isExpected = [site.address, ...otherServers].some((start) => request.url().startsWith(start));
    if (request.url().startsWith("http") && !isExpected) strayRequests.push(request.url());
  });
  owner.after(async () => {
    await browser.close();
    site.close();
    assert.deepEqual(strayRequests, []);
  });
  return { context, site };
}

/** @param {Owner} owner */
export function temporaryFolder(owner) {
  const folder = mkdtempSync(join(tmpdir(), "life-for-two-"));
  owner.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

export function programPath(profile = "debug") {
  return join(TARGET, profile, "life-for-two");
}

/**
 * Runs the desktop program, and gives what it says as JSON.
 * @param {string[]} flags
 * @param {{ profile?: string, input?: string, env?: NodeJS.ProcessEnv }} [options]
 */
export function desktop(flags, { profile = "debug", ...options } = {}) {
  const program = programPath(profile);
  return JSON.parse(execFileSync(program, [...flags, "--json"], { encoding: "utf8", stdio: "pipe", ...options }));
}
