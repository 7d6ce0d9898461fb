import { inBothLanguages } from "../locales/words";
import type { Schemas } from "./types";

/** Something that was not done, with the sentence that says why. */
export class Refusal extends Error {
  constructor(
    readonly problem: Schemas["Words"],
    readonly status?: number,
  ) {
    super(problem.en);
  }
}

export function unreachable(): Refusal {
  return new Refusal(inBothLanguages((t) => t("connection.unreachable")));
}
