import { folderOf } from "../fileName";

/** The file that a link in the Markdown at `path` names. A leading slash means the workspace's top. */
export function linkedFile(path: string, link: string): string | undefined {
  if (/^([a-z][a-z\d+.-]*:|\/\/|[#?]|$)/i.test(link)) return;
  let target = link.replace(/[#?].*/, "");
  try {
    target = decodeURIComponent(target);
  } catch {
    // A percent sign that escapes nothing is part of the name.
  }
  const folder = target.startsWith("/") ? "" : folderOf(path);
  const parts = folder ? folder.split("/") : [];
  for (const part of target.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part && part !== ".") parts.push(part);
  }
  return parts.join("/");
}
