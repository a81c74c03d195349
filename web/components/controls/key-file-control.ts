import { html } from "lit";
import { formatBytes } from "../../library/numbers.ts";
import { dropZoneStyles, renderDropZone } from "../../shared/ui/drop-zone.ts";
import { truncateText } from "../../shared/ui/fragments.ts";
import { preloadFullEngine } from "../../shared/worker/pool.ts";
import { Control } from "./control.ts";

/** Loads key files from a file input or a drop. */
export class KeyFileControl extends Control {
  static override styles = [Control.styles, dropZoneStyles];

  protected override render(): unknown {
    const { model } = this;
    const t = this.t;
    const { keys = {} } = model.scenario;
    const { name = "", size = 0 } = "file" in keys ? keys.file : {};
    const help = model.file
      ? t.rich("keyFile.using", { name: truncateText(name), size: formatBytes(size) })
      : t("keyFile.help");
    const handleFiles = (...files: File[]) =>
      this.captureError(this.#openFiles(files), (error) => this.formatControlError(error));
    return html`<div class="stack" @click=${preloadFullEngine} @dragenter=${preloadFullEngine}>${renderDropZone(t("keyFile"), help, handleFiles, true)}${this.errorMessage}</div>`;
  }

  async #openFiles(files: File[]): Promise<void> {
    preloadFullEngine();
    await (await import("../../shared/ui/files.ts")).openFiles(this, this.model, files);
  }
}
