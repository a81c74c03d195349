import { EXAMPLE } from "../../web/features/identify/example.ts";
import { expect, expectAccessible, test } from "./playground.js";

test("observations identify a client, and lead to what moves to another", async ({
  page,
  playground,
}) => {
  await playground.open();
  await playground.getButton("Paste a config").click();
  await playground.getButton("Which client is this?").click();
  const dialog = page.getByRole("dialog", { name: "Which client is this?" });
  await dialog.getByRole("button", { name: "Try an example" }).click();
  await expect(dialog.getByRole("status")).toContainText("reproduces all 30 observations");
  await expect(dialog.getByRole("row", { name: /^libmemcached ketamaWeighted/ })).toContainText(
    "30",
  );
  await expectAccessible(page);

  const observations = dialog.getByRole("textbox", { name: "Observations" });
  const text = await observations.inputValue();
  await observations.fill(`${text}\nuser:1,10.0.0.9:11211`);
  await expect(dialog.getByRole("alert")).toContainText("line 31");

  await observations.fill(text);
  await dialog
    .getByRole("button", { name: /^Show the .* of keys that move/ })
    .first()
    .click();
  await expect(dialog).toBeHidden();
  await expect(page.getByRole("status").filter({ hasText: "move" }).first()).toBeVisible();
});

test("without a server list, the observations are matched to the scenario's servers", async ({
  page,
  playground,
}) => {
  await playground.open({ servers: EXAMPLE.servers.split("\n") });
  await playground.getButton("Paste a config").click();
  await playground.getButton("Which client is this?").click();
  const dialog = page.getByRole("dialog", { name: "Which client is this?" });
  await dialog.getByRole("textbox", { name: "Observations" }).fill(EXAMPLE.observations);
  await expect(dialog.getByRole("status")).toContainText("reproduces all 30 observations");
});
