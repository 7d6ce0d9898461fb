import { Loading } from "../../../ui/Loading";

export default function FilesTab() {
  return <Loading />;
}
