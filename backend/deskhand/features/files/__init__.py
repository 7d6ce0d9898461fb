"""Reading, writing, editing, listing, moving and deleting files."""

from collections.abc import Sequence

from deskhand.agent.tool import Tool
from deskhand.agent.toolbox import Toolset
from deskhand.runtime.feature import Feature


def _tools() -> Sequence[type[Tool]]:
    from deskhand.features.files.folders import DeleteFile, ListFolder, MoveFile
    from deskhand.features.files.reading import ReadFile
    from deskhand.features.files.writing import AppendFile, EditFile, WriteFile

    return ReadFile, WriteFile, EditFile, AppendFile, ListFolder, MoveFile, DeleteFile


FEATURE = Feature("files", Toolset(_tools, listed=True, index="append to, list, move and delete files"))
