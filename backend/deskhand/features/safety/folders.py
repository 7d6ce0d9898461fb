"""The use_folder tool."""

from typing import ClassVar

from deskhand.agent.tool import Result, Title, Tool, ToolContext, ToolError
from deskhand.guard.workspace import Workspace
from deskhand.protocol.effects import Effect


class UseFolder(Tool):
    """Ask once for a folder outside the workspace. File tools and commands can then use all of it, and
    their changes there can be undone.
    """

    keywords: ClassVar[str] = "access permission outside directory desktop downloads 授权 访问 桌面 下载"
    path: str
    read_only: bool = False

    def title(self, workspace: Workspace) -> Title:
        if self.read_only:
            return Title("Get read access to", "Got read access to", "获取读取权限", self.path)
        return Title("Get access to", "Got access to", "获取访问权限", self.path)

    async def effects(self, context: ToolContext) -> list[Effect]:
        path = context.resolve(self.path)
        if not path.is_dir():
            raise ToolError(f"{path} is not a folder. Name one that exists, such as its parent.")
        return [Effect(kind="read" if self.read_only else "write", target=str(path), lasting=True)]

    async def run(self, context: ToolContext) -> Result:
        return Result(
            f"You may now {'read' if self.read_only else 'read and change'} {context.resolve(self.path)}."
        )
