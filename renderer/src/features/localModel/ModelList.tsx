import { useQuery } from "@tanstack/react-query";
import { Loaded } from "../../ui/Loaded";
import { ModelRow } from "./ModelRow";
import { type LocalModel, localModelsQuery } from "./queries";

const isTouched = (model: LocalModel) => model.state !== "offered" || model.problem !== null;

/** In `brief`, only the recommended model, what has been started, and llama.cpp if it is in the way. */
export function ModelList({ brief = false }: { brief?: boolean }) {
  return (
    <Loaded query={useQuery(localModelsQuery)}>
      {({ models, program }) => {
        const runnable = program.state === "ready";
        const inTheWay = !runnable && (isTouched(program) || models.some(({ state }) => state === "ready"));
        return (
          <ul className="divide-y rounded-lg border bg-raised">
            {models
              .filter((model) => !brief || model.recommended || isTouched(model))
              .map((model) => (
                <ModelRow key={model.name} model={model} runnable={runnable} />
              ))}
            {(!brief || inTheWay) && <ModelRow model={program} runnable={false} />}
          </ul>
        );
      }}
    </Loaded>
  );
}
