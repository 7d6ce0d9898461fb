"""Git as policy lets it run, for a call of the model's or a click of the user's."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from deskhand.features.git.config import Config
from deskhand.features.git.repository import Repository
from deskhand.features.git.runner import Git, never, unnoted
from deskhand.guard.checkpoints.service import Survey
from deskhand.guard.guard import Guard
from deskhand.guard.policy import Policy
from deskhand.guard.reach import Reach
from deskhand.guard.reaching import Places
from deskhand.protocol.effects import Effect


async def offline_reach(
    guard: Guard, policy: Policy, conversation: str, top: Path, effects: Sequence[Effect], *, hiding: bool
) -> Reach:
    """For where the pipeline gives none. `hiding` keeps from git what is kept from the model."""
    workspace, survey, hidden = policy.workspace, Survey(), []
    grants = await guard.grants.in_force(conversation, str(workspace.path))
    places = Places(policy, grants, effects)
    if hiding:
        survey = await guard.checkpoints.survey([top])
        hidden = places.hidden(survey)
    frozen = places.frozen(survey)
    return Reach(workspace, [*places.read, top], places.write, frozen, hidden, never, never, unnoted)


async def open_git(
    guard: Guard, repository: Repository, folder: Path, reach: Reach, environment: Mapping[str, str]
) -> Git:
    """Where no sandbox works, the caller must have leave to run it unconfined."""
    config = await Config.read(environment, [reach.workspace.path, *reach.write], repository.own)
    return Git(repository, folder, config, None if await guard.sandbox.problem() else guard.sandbox, reach)
