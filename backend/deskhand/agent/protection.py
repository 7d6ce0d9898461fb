"""What is put in place before a call may change anything: its checkpoint and, for a command, its reach."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from deskhand.agent.clearance import Clearance
from deskhand.agent.run import Run
from deskhand.agent.tool import ToolContext
from deskhand.guard.checkpoints.names import real, spelled
from deskhand.guard.checkpoints.service import StepId, Survey
from deskhand.guard.reach import Reach
from deskhand.guard.reaching import Places
from deskhand.protocol.changes import Uncovered
from deskhand.protocol.effects import Effect
from deskhand.protocol.shape import Words

NOT_COPIED = Words(en="Credentials are not copied.", zh="凭据不会被备份。")
UNCONFINED = Words(
    en="What commands outside the sandbox did beyond the workspace, or to its .git and credentials",
    zh="沙箱之外的命令在工作文件夹以外、或对其中的 .git 和凭据所做的事",
)
NAMED_AT_MOST = 20


class Protection:
    def __init__(
        self, run: Run, context: ToolContext, clearance: Clearance, effects: Sequence[Effect]
    ) -> None:
        self._checkpoints = run.guard.checkpoints
        self._context = context
        self._clearance = clearance
        self._effects = effects
        self._step = StepId(run.log.conversation, run.log.state.tally.run, context.call)
        self._unconfined = [effect for effect in effects if effect.kind == "unconfined"]
        self._exposed: list[Uncovered] = []

    async def begin(self) -> list[Effect]:
        """Take the checkpoint. Gives the effects of changing what it could not cover, to be judged."""
        own = [Path(e.target) for e in self._effects if e.kind in ("write", "delete") and not e.lasting]
        if self._unconfined or any(effect.kind == "execute" for effect in self._effects):
            await self._for_command(own)
        elif own:
            survey = await self._checkpoints.begin(self._step, self._context.workspace.path, own)
            self._exposed = [
                *survey.unprotected,
                *(
                    Uncovered(path=spelled(str(p)), reason=NOT_COPIED)
                    for p in survey.credentials
                    if _inside(p, own)
                ),
            ]
        if any(map(self._clearance.was_approved, self._unconfined)):
            return []  # its approval has just said that it cannot be undone
        return [Effect(kind="unprotected", target=item.path, why=item.reason) for item in self._exposed]

    async def _for_command(self, own: list[Path]) -> None:
        context, clearance = self._context, self._clearance
        await clearance.load_grants()
        places = Places(context.policy, clearance.grants, self._effects)
        if places.write:
            survey = await self._checkpoints.begin(self._step, context.workspace.path, places.write)
        else:
            survey = Survey()
        if folders := [path for path in places.read if path.is_dir()]:
            seen = await self._checkpoints.survey(folders)
            survey.credentials += seen.credentials
        if self._unconfined:
            self._exposed = survey.unprotected
            return
        # What is not covered is read-only, unless the call names it or the user has accepted the risk.
        for item in survey.unprotected:
            path, effect = Path(real(item.path)), Effect(kind="unprotected", target=item.path)
            named = any(path.is_relative_to(other) or other.is_relative_to(path) for other in own)
            accepted = named or context.policy.judge(effect, clearance.grants).verdict == "allow"
            (self._exposed if accepted else context.unprotected).append(item)
        context.reach = Reach(
            workspace=context.workspace,
            read=places.read,
            write=places.write,
            frozen=[*places.frozen(survey), *(Path(real(item.path)) for item in context.unprotected)],
            hidden=places.hidden(survey),
            permitted=clearance.permitted,
            ask=clearance.ask,
            note=clearance.note,
        )

    def excusing_jobs(self) -> AbstractContextManager[None]:
        """A protected path that an approved call makes must not be taken for a background job's doing."""
        policy = self._context.policy
        needed_approval = any(e.kind == "write" and policy.judge(e).verdict != "allow" for e in self._effects)
        is_file_tool = not self._unconfined and self._context.reach is None
        return (
            self._context.guard.sandbox.approved_work() if needed_approval and is_file_tool else nullcontext()
        )

    async def cancel(self) -> None:
        await self._checkpoints.forget(self._step)

    def final(self) -> list[Words]:
        """What the receipt will name as beyond undo."""
        paths = [self._context.workspace.show(item.path) for item in self._exposed]
        named = paths[:NAMED_AT_MOST] + ["…"] * (len(paths) > NAMED_AT_MOST)
        changes = [Words(en=f"Changes to {path}", zh=f"对 {path} 的更改") for path in named]
        discarded = [effect.why for effect in self._effects if effect.kind == "discard" and effect.why]
        sites = [effect.target for effect in self._effects if effect.kind == "interact"]
        acted = [Words(en=f"What was done on {site}", zh=f"在 {site} 上执行的操作") for site in sites]
        return [*([UNCONFINED] if self._unconfined else []), *changes, *discarded, *acted]


def _inside(path: Path, folders: Sequence[Path]) -> bool:
    return any(path != folder and path.is_relative_to(folder) for folder in folders)
