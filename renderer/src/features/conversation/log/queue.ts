import type { Schemas } from "../../../api/types";
import type { Entry } from "./items";

export type Queue = Schemas["MessageQueued"][];

/** A rewind leaves the queue as it is: what was handed over stays so, and what waits is still sent. */
export function requeue(queue: Queue, event: Entry): Queue {
  switch (event.type) {
    case "message_queued":
      return [...queue, event];
    case "message_withdrawn":
    case "user_message":
      return queue.filter(({ number }) => number !== event.queued);
    case "events_deleted":
      return queue.filter(({ number }) => !event.numbers.includes(number));
    default:
      return queue;
  }
}
