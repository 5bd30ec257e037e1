// A relay of the test's own, and the desktop program as one end of a match through it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

import { ROOT, programPath, temporaryFolder } from "./browser.js";

/** @import { Owner } from "./browser.js" */
/** @typedef {import("./reader.js").Reader & { click(name: string): Promise<void> }} Player */

const PORT = 3340;
const INNER_PORT = 3341;
export const RELAY = `http://127.0.0.1:${PORT}`;

/** Asserts that nothing but loopback can be reached. */
export function assertShutIn() {
  assert.deepEqual(Object.keys(networkInterfaces()), ["lo"], "run this with npm, which shuts it in");
}

/**
 * Passes each connection on, late by this much in each direction.
 * @param {Owner} owner
 * @param {number} milliseconds
 */
function startSlowLine(owner, milliseconds) {
  const server = createServer({ noDelay: true }, (caller) => {
    const relay = connect({ host: "127.0.0.1", port: INNER_PORT, noDelay: true });
    for (const [from, to] of [
      [caller, relay],
      [relay, caller],
    ]) {
      from.on("data", (bytes) => setTimeout(() => to.write(bytes), milliseconds));
      from.on("close", () => setTimeout(() => to.destroy(), milliseconds));
      from.on("error", () => from.destroy());
    }
  });
  server.listen(PORT, "127.0.0.1");
  owner.after(() => server.close());
}

/**
 * Starts the relay, and gives the means to stop it and to start it again.
 * @param {Owner} owner
 * @param {number} [roundTrip] Between two players, in milliseconds.
 */
export async function startRelay(owner, roundTrip = 0) {
  assertShutIn();
  const program = join(ROOT, "target/relay/bin/iroh-relay");
  assert(existsSync(program), "run tests/build-relay first");
  const settings = join(temporaryFolder(owner), "relay.toml");
  writeFileSync(settings, `enable_metrics = false\nhttp_bind_addr = "127.0.0.1:${INNER_PORT}"\n`);
  startSlowLine(owner, roundTrip / 4);
  const relay = {
    stop: async () => {},
    async start() {
      const child = spawn(program, ["--dev", "--config-path", settings], { stdio: "ignore" });
      const exit = once(child, "exit");
      relay.stop = async () => void (child.kill("SIGKILL"), await exit);
      // A request that comes before the relay listens may never be answered.
      while (!(await fetch(RELAY, { signal: AbortSignal.timeout(1000) }).catch(() => null))) await sleep(50);
    },
  };
  owner.after(() => relay.stop());
  await relay.start();
  return relay;
}

/**
 * Starts the desktop program with a computer in its seat.
 * @param {Owner} owner
 * @param {string[]} flags
 * @param {string} [profile]
 */
export function startDesktop(owner, flags, profile) {
  const env = { ...process.env, LIFE_FOR_TWO_HOME: temporaryFolder(owner) };
  const child = spawn(programPath(profile), [...flags, "--no-window", "--json", "--engine", "cpu"], { env });
  owner.after(() => child.kill("SIGKILL"));
  const output = text(child.stdout);
  let messages = "";
  child.stderr.on("data", (piece) => (messages += piece));
  return {
    async invite() {
      for (; child.exitCode === null; await sleep(50)) {
        const invite = /^invite: (\S+)\n/m.exec(messages)?.[1];
        if (invite) return invite;
      }
      return assert.fail(messages);
    },
    async result() {
      return JSON.parse((await output) || assert.fail(messages));
    },
  };
}

/**
 * Has one player ask for each of these in turn, and the other agree once they are told.
 * @param {Player} asker
 * @param {Player} other
 * @param {string[]} buttons
 */
export async function agree(asker, other, ...buttons) {
  for (const button of buttons) {
    await asker.click(button);
    await other.see(new RegExp(`Press “${button}” to agree`));
    await other.click(button);
  }
}
