// A plain static server on loopback, with no special headers, which has the site in a subfolder.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const SUBFOLDER = "/games/life/";
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/** @param {string} folder */
export async function serve(folder) {
  const site = {
    address: "",
    /** The tests change this to publish a new release. */
    folder,
    isOnline: true,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
  const server = createServer(async (request, response) => {
    if (!site.isOnline) return void request.socket.destroy();
    const { pathname } = new URL(request.url ?? "", site.address);
    const name = pathname.slice(SUBFOLDER.length) || "index.html";
    const body = pathname.startsWith(SUBFOLDER) && (await readFile(join(site.folder, name)).catch(() => null));
    response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(body || "");
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(null)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  site.address = `http://127.0.0.1:${port}${SUBFOLDER}`;
  return site;
}
