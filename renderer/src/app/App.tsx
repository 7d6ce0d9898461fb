import { useConnection } from "../api/connection";
import { BackendFailed } from "./BackendFailed";
import { Frame } from "./Frame";
import { SignedOut } from "./SignedOut";

export function App() {
  const connection = useConnection();
  if (connection.phase === "signed-out") return <SignedOut refusal={connection.refusal} />;
  if (connection.phase === "failed") return <BackendFailed log={connection.log} />;
  return <Frame />;
}
