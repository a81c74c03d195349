import { runTask } from "../worker/pool.ts";
import { Model } from "./model.ts";

const queues = new WeakMap<Model, Promise<unknown>>();

async function validateModel({ input, step }: Model, hasNewFile: boolean): Promise<void> {
  const { scenario, keys } = input;
  const options = { resultFields: [] };
  // The `scene` task reads the first keys, so it also detects a file that is not a key file.
  if (hasNewFile)
    await runTask("scene", scenario, { step, bins: 1, dots: 100 }, { ...options, keys });
  else await runTask("outline", scenario, { step }, options);
}

/**
 * Applies `edit` if the core validates the resulting scenario, and otherwise rejects with the
 * validation error. `edit` runs twice: on a copy, then on `model`. Calls are serialized per model.
 */
export function applyValidatedEdit(model: Model, edit: (model: Model) => void): Promise<void> {
  const validateAndApply = async () => {
    const copy = new Model(model.document, model.file);
    edit(copy);
    await validateModel(copy, copy.file !== undefined && copy.file !== model.file);
    edit(model);
  };
  const result = (queues.get(model) ?? Promise.resolve()).then(validateAndApply, validateAndApply);
  queues.set(model, result);
  return result;
}
