import type { ComponentType } from "react";
import { type RequestCardProps, useRegistered } from "./feature";

/** The card that a feature registered for this kind of request. */
export function OpenRequest({ id, request }: RequestCardProps) {
  const Card = useRegistered("requestCards", request.kind) as ComponentType<RequestCardProps> | undefined;
  return <div className="pt-2">{Card && <Card id={id} request={request} />}</div>;
}
