// Finds and starts the browsers. Pages are files, so all their networking is off.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import puppeteer from "puppeteer-core";

/** The path in the environment's `variable`, or else that of the first of `names` on the PATH. */
function find(variable, names) {
  const paths = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  return process.env[variable] ?? paths.find(existsSync);
}

const OPTIONS = {
  chromium: {
    executablePath: find("CHROMIUM", ["google-chrome", "chromium"]),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--host-resolver-rules=MAP * ~NOTFOUND",
      // Chromium does not start as root with its sandbox.
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
  },
  firefox: {
    browser: "firefox",
    executablePath: find("FIREFOX", ["firefox-esr", "firefox"]),
    extraPrefsFirefox: {
      "network.dns.disabled": true,
      "network.captive-portal-service.enabled": false,
      "network.connectivity-service.enabled": false,
      "dom.push.connection.enabled": false,
      "app.normandy.enabled": false,
    },
  },
};

export function isInstalled(name) {
  return OPTIONS[name].executablePath !== undefined;
}

export function launch(name) {
  if (!isInstalled(name)) throw new Error(`${name} is not on the PATH; install it, or set ${name.toUpperCase()}`);
  return puppeteer.launch(OPTIONS[name]);
}
