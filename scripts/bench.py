"""Times each feature through the real command and server, and prints a table. Arguments choose groups."""

import sys
import tempfile
from pathlib import Path

from benchmarks import (
    backups,
    browser,
    conversations,
    desktop,
    endurance,
    failures,
    finding,
    frozen,
    git,
    github,
    history,
    live_browser,
    local_model,
    mcp,
    models,
    packaged,
    plugins,
    previews,
    projects,
    runs,
    sandbox,
    screen,
    search,
    settings,
    skills,
    terminal,
    tools,
    undo,
    uploads,
    usage,
    web,
    workbench,
)
from benchmarks.rig import Rig

GROUPS = {
    "runs": runs.measure,
    "tools": tools.measure,
    "conversations": conversations.measure,
    "sandbox": sandbox.measure,
    "undo": undo.measure,
    "endurance": endurance.measure,
    "failures": failures.measure,
    "history": history.measure,
    "models": models.measure,
    "local_model": local_model.measure,
    "usage": usage.measure,
    "projects": projects.measure,
    "search": search.measure,
    "workbench": workbench.measure,
    "previews": previews.measure,
    "terminal": terminal.measure,
    "uploads": uploads.measure,
    "git": git.measure,
    "web": web.measure,
    "browser": browser.measure,
    "live_browser": live_browser.measure,
    "settings": settings.measure,
    "backups": backups.measure,
    "mcp": mcp.measure,
    "finding": finding.measure,
    "github": github.measure,
    "skills": skills.measure,
    "plugins": plugins.measure,
    "desktop": desktop.measure,
    "frozen": frozen.measure,
    "packaged": packaged.measure,
    "screen": screen.measure,
}


def main() -> None:
    chosen = sys.argv[1:] or list(GROUPS)
    if unknown := set(chosen) - set(GROUPS):
        sys.exit(f"There is no group {', '.join(unknown)}; choose from {', '.join(GROUPS)}.")
    print("| Case | Median |\n|---|---|")
    for name in chosen:
        with tempfile.TemporaryDirectory() as folder, Rig(Path(folder)) as rig:
            for case, figure, unit in GROUPS[name](rig):
                print(f"| {case} | {figure:,.{0 if figure >= 20 else 1}f} {unit} |", flush=True)


if __name__ == "__main__":
    main()
