"""For `npm run dev`: prints a line for each batch of edits, naming the top folders that they touch."""

from pathlib import Path

from watchfiles import watch

ROOT = Path(__file__).resolve().parent.parent
BUILT_WEB_APP = ROOT / "backend/deskhand/server/web"

# Empty batches are printed too: a failed print is how this ends once its reader has gone.
for changes in watch(ROOT / "backend", ROOT / "electron", ROOT / "renderer", yield_on_timeout=True):
    paths = [Path(path) for _, path in changes]
    edited = {path.relative_to(ROOT).parts[0] for path in paths if not path.is_relative_to(BUILT_WEB_APP)}
    print(*edited, flush=True)
