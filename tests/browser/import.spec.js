import { expect, expectAccessible, test } from "./playground.js";

const formatUpstream = (name, hosts, method = "hash $uri consistent") =>
  `upstream ${name} {\n${method};\n${hosts.map((host) => `server 192.0.2.${host};\n`).join("")}}\n`;
const formatPools = (cartHosts) =>
  formatUpstream("images", [1, 2]) + formatUpstream("carts", cartHosts);
const TWEMPROXY = "p:\n  hash: md5\n  redis_auth: hunter2Zq\n  servers:\n  - h:1:1\n  - h:2:1";

const getAfterText = (playground) => playground.getField("After the change (optional)");
const getPoolSelect = (playground) => playground.page.getByRole("combobox", { name: "Pool" });

async function pasteConfig(playground, before, after) {
  await playground.getButton("Paste a config").click();
  await playground.getField("Config").fill(before);
  if (after) await getAfterText(playground).fill(after);
}

async function submitDialog(playground, buttonName) {
  await playground.getButton(buttonName).click();
  await expect(playground.page.getByRole("dialog")).toBeHidden();
}

test.beforeEach(({ playground }) => playground.open());

test("the changed pool is selected, and a new config clears the after text", async ({
  playground,
}) => {
  await pasteConfig(playground, formatPools([3, 4]), formatPools([3, 4, 5]));
  await expect(getPoolSelect(playground).locator(":checked")).toHaveText("carts (changed)");
  await expectAccessible(playground.page);
  await submitDialog(playground, "Import");
  await playground.expectUrlScenario(({ source }) => source.pool).toBe("carts");

  await playground.selectKeyFile("nutcracker.txt", TWEMPROXY);
  await expect(playground.getField("Config")).toHaveValue(TWEMPROXY);
  await expect(getAfterText(playground)).toHaveValue("");
});

test("after a reload, a double click adds one step to the imported pool", async ({
  playground,
}) => {
  await pasteConfig(playground, formatPools([3, 4]));
  await getPoolSelect(playground).selectOption("carts");
  await submitDialog(playground, "Import");
  await playground.expectUrlScenario(({ keyExpression }) => keyExpression).toBe("$uri");
  await playground.page.reload();

  await pasteConfig(playground, formatPools([3, 4, 5]));
  await expect(getPoolSelect(playground)).toHaveValue("carts");
  await playground.getButton("Add as the next step").evaluate((button) => {
    button.click();
    button.click();
  });
  await expect(playground.page.getByRole("dialog")).toBeHidden();
  await expect(playground.verdict).toContainText("192.0.2.5");
  await playground
    .expectUrlScenario(({ steps }) => steps.map(({ servers }) => servers.length))
    .toEqual([3]);
});

test("a step of server lines keeps the current hash", async ({ playground }) => {
  await pasteConfig(playground, TWEMPROXY);
  await submitDialog(playground, "Import");
  await pasteConfig(playground, "- h:1:1\n- h:2:1\n- h:3:1");
  await submitDialog(playground, "Add as the next step");
  await playground.expectUrlScenario(({ steps }) => steps.map(Object.keys)).toEqual([["servers"]]);
});

test("a step that hashes another key reports that keys may move", async ({ playground }) => {
  await pasteConfig(playground, formatUpstream("a", [1, 2]));
  await submitDialog(playground, "Import");
  await pasteConfig(playground, formatUpstream("a", [1, 2], "hash $arg_id consistent"));
  await submitDialog(playground, "Add as the next step");
  await playground.expectUrlScenario(({ steps }) => steps[0].keyExpression).toBe("$arg_id");
  await expect(playground.page.getByText("nearly every key may move").first()).toBeVisible();
});

test("one click previews a rebalance onto a Redis master without slots", async ({ playground }) => {
  const lines = ["0-5460", "5461-10922", "10923-16383", ""].map(
    (slots, index) =>
      `${"abcd"[index].repeat(40)} 192.0.2.${index}:1@2 master - 0 0 1 connected ${slots}`,
  );
  await pasteConfig(playground, lines.join("\n"));
  await submitDialog(playground, "Preview a rebalance");
  // A fourth master receives 4,096 of the 16,384 slots.
  await expect(playground.verdict).toContainText(/2(?:4\.\d|5(?:\.\d)?)%/);
});

test("a saved scenario in the key file box opens as a scenario", async ({ playground }) => {
  await playground.selectKeyFile("saved.txt", '{ "servers": ["x", "y"] }');
  await playground.expectUrlScenario(({ servers }) => servers).toEqual(["x", "y"]);
});

test("a large config is parsed in a worker, and its errors keep their lines", async ({
  playground,
}) => {
  const { page } = playground;
  const padding = "# comment\n".repeat(40_000);
  const workerStart = page.waitForEvent("worker", (worker) => /import\.worker/.test(worker.url()));
  await playground.selectKeyFile(
    "nginx.conf",
    formatUpstream("a", ["1 weight=x"]).replace("server", `${padding}server`),
  );
  await workerStart;
  await expect(page.getByRole("dialog")).toContainText(/line 40,?003/i);

  const buffer = Buffer.from(padding + formatPools([3, 4, 5]));
  const file = { name: "nginx.conf", mimeType: "text/plain", buffer };
  await page.getByRole("dialog").locator("input[type=file]").first().setInputFiles(file);
  await getPoolSelect(playground).selectOption("carts");
  await submitDialog(playground, "Import");
  await playground.expectUrlScenario(({ servers }) => servers.length).toBe(3);
});

test("among hundreds of pools, a search finds one that the list omits", async ({ playground }) => {
  const upstreams = Array.from({ length: 300 }, (_, n) => formatUpstream(`pool${n}`, [1, 2]));
  await pasteConfig(playground, upstreams.join(""));
  const options = getPoolSelect(playground).getByRole("option");
  await expect(options).toHaveCount(200);
  await playground.getField("Find among 300 pools").fill("POOL299");
  await expect(options).toHaveText(["pool0", "pool299"]);
  await getPoolSelect(playground).selectOption("pool299");
  await expect(options).toHaveText(["pool299"]);
  await submitDialog(playground, "Import");
  await playground.expectUrlScenario(({ source }) => source.pool).toBe("pool299");
});
