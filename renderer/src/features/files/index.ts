import { FilePen, FilePlus, FileText, Folder, FolderInput, Search, Trash } from "lucide-react";
import type { Feature } from "../../app/feature";

export const files: Feature = {
  name: "files",
  tools: {
    read_file: { icon: FileText, subject: "path", opens: true },
    write_file: { icon: FilePlus, subject: "path", opens: true },
    append_file: { icon: FilePen, subject: "path", opens: true },
    edit_file: { icon: FilePen, subject: "path", opens: true },
    list_folder: { icon: Folder, subject: "path" },
    move_file: { icon: FolderInput, subject: "source" },
    delete_file: { icon: Trash, subject: "path" },
    glob: { icon: Search, subject: "pattern" },
    grep: { icon: Search, subject: "pattern" },
  },
};
