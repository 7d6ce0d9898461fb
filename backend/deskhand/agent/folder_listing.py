"""What the model is told of an attached folder, in a bounded space."""

import os
from collections import Counter
from pathlib import Path

MOST_CHARACTERS = 4000
MOST_FOLDERS = 20


def listing(root: Path) -> tuple[int, int, str]:
    """The count of files, their size, and a list in which those nearest the top come first."""
    sizes: dict[str, int] = {}
    for folder, _, names in os.walk(root):
        inside = Path(folder).relative_to(root).as_posix()
        for name in names:
            sizes[name if inside == "." else f"{inside}/{name}"] = os.path.getsize(os.path.join(folder, name))
    lines, room = [], MOST_CHARACTERS
    left_out: Counter[str] = Counter()
    for path in sorted(sizes, key=lambda path: (path.count("/"), path)):
        line = f"{path} ({sizes[path]:,} B)"
        if (room := room - len(line) - 1) >= 0:
            lines.append(line)
        else:
            left_out["/".join(path.split("/")[:-1][:2])[:100] or "."] += 1
    lines.sort()
    if left_out:
        places = ", ".join(f"{count:,} in {place}/" for place, count in left_out.most_common(MOST_FOLDERS))
        lines.append(f"Not listed: {left_out.total():,} files ({places}). Find them with glob or grep.")
    return len(sizes), sum(sizes.values()), "\n".join(lines)
