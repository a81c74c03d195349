import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { chromium, expect } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { findProgram, rootDirectory } from "../../wasm/toolchain/process.ts";
import { findChromium } from "../chromium.ts";

const SCREENSHOT_DIRECTORY = join(rootDirectory, ".build/engines");
const VIEWPORT = { width: 1440, height: 900 };

function requireProgram(...names) {
  const program = findProgram(...names);
  if (!program) throw new Error(`${names[0]} is not installed: see docs/development.md`);
  return program;
}

async function createDriver(browserPromise, options) {
  const browser = await browserPromise;
  const page = await browser.newPage(options);
  return {
    goto: (url) => page.goto(url),
    evaluate: (script, argument = null) => page.evaluate(script, argument),
    screenshot: () => page.screenshot(),
    close: () => browser.close(),
  };
}

async function findFreePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function launchWebKitGtk() {
  const port = await findFreePort();
  const command = [requireProgram("WebKitWebDriver"), "--host=127.0.0.1", `--port=${port}`];
  const screen = `--server-args=-screen 0 ${VIEWPORT.width}x${VIEWPORT.height + 100}x24`;
  const driver = spawn(requireProgram("xvfb-run"), ["--auto-servernum", screen, ...command], {
    detached: true,
    stdio: "ignore",
  });
  const stopDriver = () => process.kill(-driver.pid);
  const sendCommand = async (path, body, method = body ? "POST" : "GET") => {
    const url = `http://127.0.0.1:${port}${path}`;
    const { value } = await (await fetch(url, { method, body: JSON.stringify(body) })).json();
    if (value?.error) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  try {
    await expect(() => sendCommand("/status")).toPass({ timeout: 60_000 });
    const session = `/session/${(await sendCommand("/session", { capabilities: {} })).sessionId}`;
    await sendCommand(`${session}/window/rect`, VIEWPORT);
    return {
      goto: (url) => sendCommand(`${session}/url`, { url }),
      evaluate: (script, argument = null) =>
        sendCommand(`${session}/execute/sync`, {
          script: `return (${script})(arguments[0])`,
          args: [argument],
        }),
      screenshot: async () => Buffer.from(await sendCommand(`${session}/screenshot`), "base64"),
      close: () => sendCommand(session, undefined, "DELETE").finally(stopDriver),
    };
  } catch (error) {
    stopDriver();
    throw error;
  }
}

/**
 * Each function launches a browser and returns `{ goto, evaluate, screenshot, close }`. Playwright
 * supports only its own builds of Firefox and WebKit, so the system's builds are driven through
 * Puppeteer and WebDriver.
 */
export const ENGINES = {
  Chromium: () =>
    createDriver(chromium.launch({ executablePath: findChromium() }), {
      viewport: VIEWPORT,
      serviceWorkers: "allow",
    }),
  Firefox: () =>
    createDriver(
      puppeteer.launch({
        browser: "firefox",
        executablePath: requireProgram("firefox-esr", "firefox"),
        defaultViewport: VIEWPORT,
        timeout: 120_000,
      }),
    ),
  WebKitGTK: launchWebKitGtk,
};

export async function withBrowser(engine, callback) {
  const browser = await ENGINES[engine]();
  mkdirSync(SCREENSHOT_DIRECTORY, { recursive: true });
  const saveScreenshot = async (name) =>
    writeFileSync(join(SCREENSHOT_DIRECTORY, `${name}-${engine}.png`), await browser.screenshot());
  try {
    await callback(browser, saveScreenshot);
  } catch (error) {
    await saveScreenshot("failure");
    throw error;
  } finally {
    await browser.close();
  }
}
