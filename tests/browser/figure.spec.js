import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { fromLink, toLink } from "../../web/library/link/index.ts";
import {
  ADD_E_STEP,
  createFigureMarkup,
  expectTutorialToWork,
  getEvents,
  SMALL_RING,
  TUTORIAL_MARKUP,
  test,
  waitUntilReady,
} from "./tutorial.js";

const createValueMarkup = (value, attributes = "") =>
  `<span id="v" data-ringshift="f" data-value="${value}" ${attributes}></span>`;
const BASIC_FIGURE = `<ringshift-figure id="f" servers="A B C" algorithm="ring" points="3" keys="200" show="ring load verdict" controls="add points"></ringshift-figure>`;

test.describe("the scenario comes from", () => {
  test("attributes, and follows them", async ({ page, tutorial }) => {
    await tutorial(
      `<ringshift-figure id="f" servers="0, 1, 2" algorithm="modulo" hash="digits" points="3" keys="6,000" pattern="{n}.html" steps='[{"add":["3"]}]'></ringshift-figure>${createValueMarkup("moved")}`,
    );
    await expect(page.locator("#v")).toHaveText("4,500");
    await page.locator("#f").evaluate((figure) => figure.setAttribute("keys", "12"));
    await expect(page.locator("#v")).toHaveText("9");
  });

  test("a link", async ({ page, tutorial }) => {
    const link = await toLink({ ...SMALL_RING, steps: [ADD_E_STEP] });
    await tutorial(
      `<ringshift-figure id="f" link="https://example.test/#${link}"></ringshift-figure>${createValueMarkup("keys:C")}`,
    );
    await expect(page.locator("#v")).toHaveText("562");
  });

  test("a property set before the script arrives", async ({ page, tutorial }) => {
    await tutorial(
      `<ringshift-figure id="f" servers="X Y"></ringshift-figure>${createValueMarkup("keys:A")}`,
      {
        script: "",
      },
    );
    await page.locator("#f").evaluate(async (figure, scenario) => {
      figure.scenario = new Proxy(scenario, {});
      await import("/docs/v2/figure.js");
    }, SMALL_RING);
    await expect(page.locator("#v")).toHaveText("1,498");
    await page.locator("#f").evaluate((figure) => figure.setAttribute("keys", "32"));
    await expect(page.locator("#v")).toHaveText("8");
    expect(await getEvents(page, "error")).toEqual([]);
  });

  test("a JSON child, under a classic script tag", async ({ page, tutorial }) => {
    await tutorial(TUTORIAL_MARKUP, { type: "text/javascript" });
    await expectTutorialToWork(page);
  });
});

test("prose buttons step, rewind, follow, set and reset", async ({ page, tutorial }) => {
  const createButton = (name, data) =>
    `<a href="#elsewhere" data-ringshift="f" ${data}>${name}</a>`;
  const { url } =
    await tutorial(`${createFigureMarkup(SMALL_RING, 'follow="11.html"')}${createValueMarkup("owner")}
    ${createButton("join", `data-step='${JSON.stringify(ADD_E_STEP)}'`)} ${createButton("rewind", 'data-goto="previous"')}
    ${createButton("follow", 'data-follow="28.html"')} ${createButton("reset", "data-reset")}
    ${createButton("modulo", `data-set='{"algorithm":"modulo","hash":"digits"}'`)}`);
  const owners = [
    ["join", "E"],
    ["rewind", "C"],
    ["join", "E"],
    ["follow", "A"],
    ["reset", "C"],
    ["modulo", "D"],
  ];
  for (const [name, owner] of owners) {
    await page.getByRole("link", { name, exact: true }).click();
    await expect(page.locator("#v")).toHaveText(owner);
  }
  expect(page.url()).toBe(url);
  expect(await getEvents(page, "error")).toEqual([]);
});

test("a script applies, rewinds and resets, and receives an event for each", async ({
  page,
  tutorial,
}) => {
  await tutorial(TUTORIAL_MARKUP);
  await waitUntilReady(page);
  const steps = await page.locator("#f").evaluate(async (figure, step) => {
    const results = [figure.step, await figure.apply(step), figure.step];
    results.push(await figure.apply(step), figure.scenario.steps.length);
    figure.step = 0;
    results.push(figure.step, await figure.reset(), figure.scenario.steps);
    return results;
  }, ADD_E_STEP);
  expect(steps).toEqual([0, true, 1, true, 1, 0, true, undefined]);
  expect((await getEvents(page, "change"))[0]).toMatchObject({
    step: 1,
    keys: 6000,
    move: { moved: 940 },
  });
  expect(await getEvents(page, "error")).toEqual([]);
});

test("pressing a step button again selects its steps instead of repeating them", async ({
  page,
  tutorial,
}) => {
  const buttons = { fail: { fail: ["C"] }, list: [ADD_E_STEP, { remove: ["A"] }] };
  const markup = Object.entries(buttons).map(
    ([name, step]) =>
      `<button data-ringshift="f" data-step='${JSON.stringify(step)}'>${name}</button>`,
  );
  await tutorial(createFigureMarkup(SMALL_RING) + markup.join("") + createValueMarkup("step"));
  for (const [name, step] of [
    ["fail", 1],
    ["fail", 1],
    ["list", 3],
    ["list", 3],
    ["fail", 1],
  ]) {
    await page.getByRole("button", { name, exact: true }).click();
    // An empty list of steps resolves after the button's command.
    await page.locator("#f").evaluate((figure) => figure.apply([]));
    await expect(page.locator("#v")).toHaveText(String(step));
  }
  expect(await page.locator("#f").evaluate(({ scenario }) => scenario.steps)).toEqual(
    Object.values(buttons).flat(),
  );
  expect(await getEvents(page, "error")).toEqual([]);
});

test("a live value inside a button activates it, once per double click", async ({
  page,
  tutorial,
}) => {
  const scenario = { servers: [{ name: "A", standbys: 2 }, "B"] };
  await tutorial(`${createFigureMarkup(scenario)}
    <button data-ringshift="f" data-step='{"fail":["A"]}'>Step ${createValueMarkup("step")}</button>`);
  await expect(page.locator("#v")).toHaveText("0");
  await page.locator("#v").dblclick();
  await page.locator("#f").evaluate((figure) => figure.apply([]));
  await expect(page.locator("#v")).toHaveText("1");
  // Each further press fails another machine of A, so it is a new step.
  await page.locator("#v").click();
  await expect(page.locator("#v")).toHaveText("2");
});

test("an invalid step is reported, and changes nothing", async ({ page, tutorial }) => {
  await tutorial(TUTORIAL_MARKUP);
  await waitUntilReady(page);
  expect(await page.locator("#f").evaluate((figure) => figure.apply({ remove: ["Z"] }))).toBe(
    false,
  );
  await expect(page.getByRole("alert")).toContainText("Z");
  expect(await getEvents(page, "error")).toMatchObject([{ path: "steps[0].remove[0]" }]);
  await expectTutorialToWork(page);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

for (const [markup, message] of [
  ['<ringshift-figure servers="A" points="many"></ringshift-figure>', /points.*many/],
  ['<ringshift-figure servers="A" show="rnig"></ringshift-figure>', /show.*rnig.*ring/],
  ['<ringshift-figure servers="A A"></ringshift-figure>', /servers\[1\]/],
  ['<ringshift-figure link="v1.AAAA"></ringshift-figure>', /link/],
  [
    '<ringshift-figure><script type="application/json">{"servers":\n[,]}</script></ringshift-figure>',
    /line 2/,
  ],
  [`${createFigureMarkup(SMALL_RING)}${createValueMarkup("mvoed")}`, /data-value.*mvoed/],
]) {
  test(`invalid markup is reported: ${message.source}`, async ({ page, tutorial }) => {
    await tutorial(markup);
    await expect(page.getByRole("alert")).toContainText(message);
    await expect.poll(() => getEvents(page, "error")).toHaveLength(1);
  });
}

test("server names are escaped", async ({ page, tutorial }) => {
  const name = "<img src=x onerror=alert(1)>";
  await tutorial(
    `${createFigureMarkup({ servers: [name] }, 'show="ring load verdict"')}${createValueMarkup("busiest")}`,
  );
  await expect(page.locator("#v")).toHaveText(name);
  await expect(page.locator("img")).toHaveCount(0);
});

test("Open in Ringshift carries the current state", async ({ page, tutorial }) => {
  const { url } = await tutorial(TUTORIAL_MARKUP);
  await expectTutorialToWork(page);
  const getHref = () => page.getByRole("link", { name: "Open in Ringshift" }).getAttribute("href");
  await expect
    .poll(async () => fromLink(await getHref()))
    .toMatchObject({ ...SMALL_RING, steps: [ADD_E_STEP] });
  expect((await getHref()).split("#")[0]).toBe(`${url}docs/v2/`);
});

for (const width of [280, 900]) {
  test(`at ${width} px it keeps its size, and does not affect focus or scrolling`, async ({
    page,
    tutorial,
  }) => {
    await page.setViewportSize({ width, height: 700 });
    await tutorial(
      `<input autofocus aria-label="Notes"><p style="height:3000px"></p>${BASIC_FIGURE}<p style="height:3000px"></p>`,
      {
        head: "<style>body{margin:0}</style>",
      },
    );
    const figure = page.locator("#f");
    await expect(figure.getByText("Loading")).toBeAttached();
    const getSize = () =>
      figure.evaluate((element) => [element.offsetHeight, document.body.scrollWidth]);
    const [height] = await getSize();
    await figure.scrollIntoViewIfNeeded();
    await waitUntilReady(page);
    await figure.evaluate((element) => element.apply({ add: [..."DEFGHIJKLMNOP"] }));
    expect(await getSize()).toEqual([height, width]);
    await expect(page.getByLabel("Notes")).toBeFocused();

    await figure.locator("canvas").first().hover();
    const top = await page.evaluate(() => scrollY);
    await page.mouse.wheel(0, 200);
    await expect.poll(() => page.evaluate(() => scrollY)).toBe(top + 200);
  });
}

test("it follows the host's font, scheme, colours and language", async ({ page, tutorial }) => {
  await tutorial(BASIC_FIGURE, {
    head: "<style>body{font-family:Georgia} .dark{color:oklch(0.9 0 0);background:#111} .red{--ringshift-server-1:#f00}</style>",
  });
  await waitUntilReady(page);
  const figure = page.locator("#f");
  const hasRed = () =>
    figure
      .locator("canvas")
      .first()
      .evaluate((canvas) => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return new Uint32Array(data.buffer).includes(0xff0000ff);
      });
  await expect(figure.getByRole("button").first()).toHaveCSS("font-family", "Georgia");
  for (const scheme of ["light", "dark"]) {
    await page.evaluate((name) => document.documentElement.setAttribute("class", name), scheme);
    await expect(figure).toHaveAttribute("scheme", scheme);
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  }
  expect(await hasRed()).toBe(false);
  await page.evaluate(() => document.documentElement.classList.add("red"));
  await expect.poll(hasRed).toBe(true);
  await page.evaluate(() => document.documentElement.setAttribute("lang", "zh-CN"));
  await expect(page.getByRole("link", { name: "在 Ringshift 中打开" })).toBeVisible();
});

test("twenty figures start when visible, share one engine and then request no frames", async ({
  page,
  tutorial,
}) => {
  await page.addInitScript(() => {
    const { requestAnimationFrame: request } = window;
    window.nextFrame = () => new Promise((resolve) => request(resolve));
    window.frameRequests = 0;
    window.requestAnimationFrame = (callback) => ++window.frameRequests && request(callback);
  });
  const { requests } = await tutorial(
    `<p style="height:3000px"></p>${BASIC_FIGURE.replace('id="f"', "").repeat(20)}`,
  );
  await expect(page.getByText("Loading")).toHaveCount(20);
  expect(requests.filter((path) => /wasm|worker/.test(path))).toEqual([]);
  for (const figure of await page.locator("ringshift-figure").all()) {
    await figure.scrollIntoViewIfNeeded();
    await expect(figure.locator("canvas").first()).toBeVisible();
  }
  await waitUntilReady(page, 20);
  expect(requests.filter((path) => path.endsWith(".wasm"))).toHaveLength(1);
  expect(page.workers()).toHaveLength(1);
  const countFrameRequests = async () => {
    const before = window.frameRequests;
    for (let frame = 0; frame < 30; frame++) await window.nextFrame();
    return window.frameRequests - before;
  };
  await expect.poll(() => page.evaluate(countFrameRequests)).toBe(0);
});

test("it keeps its state through removal and re-insertion", async ({ page, tutorial }) => {
  await tutorial(TUTORIAL_MARKUP);
  await expectTutorialToWork(page);
  await page.locator("#f").evaluate(async (figure) => {
    figure.remove();
    await new Promise(requestAnimationFrame);
    document.body.append(figure);
  });
  await expect(page.locator("#f").getByRole("row", { name: /^E/ })).toBeVisible();
  await page.locator("#f").evaluate((figure) => figure.apply({ remove: ["A"] }));
  await expect(page.locator("#moved")).toHaveText("1,498");
});

test("the author's keys are included in the link, and a reader's pasted keys are not", async ({
  page,
  tutorial,
}) => {
  await tutorial(
    `<ringshift-figure id="f" servers="A B" keys='["public"]' controls="keys"></ringshift-figure>`,
  );
  const getLinkedKeys = async () =>
    (await fromLink(await page.getByRole("link").getAttribute("href"))).keys;
  expect(await getLinkedKeys()).toEqual({ list: ["public"] });
  await page.locator("textarea").fill("secret");
  await page.locator("textarea + button").click();
  await expect.poll(getLinkedKeys).toEqual({ file: { name: "pasted keys" } });
});

test("the modulo baseline appears when the moved view is added, and follows the steps", async ({
  page,
  tutorial,
}) => {
  await tutorial(
    `<ringshift-figure id="f" servers="0 1 2" hash="digits" keys="6000" pattern="{n}" steps='[{"add":["3"]}]'></ringshift-figure>`,
  );
  await waitUntilReady(page);
  const figure = page.locator("#f");
  const moduloRow = page.getByRole("row", { name: /^Modulo/ });
  await figure.evaluate((element) => element.setAttribute("show", "moved"));
  // From n to n + 1 cells, n of every n + 1 keys move.
  await expect(moduloRow).toContainText("75.0%");
  await figure.evaluate((element) => element.apply({ add: ["4"] }));
  await expect(moduloRow).toContainText("80.0%");
});
