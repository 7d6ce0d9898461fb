"""Turning policy, grants and a survey into the paths that a command can reach."""

from collections.abc import Sequence
from pathlib import Path

from deskhand.guard import sensitive
from deskhand.guard.checkpoints.service import Survey
from deskhand.guard.policy import Policy
from deskhand.protocol.effects import Effect
from deskhand.protocol.safety import Grant


class Places:
    """`effects` are the call's own, which have all been allowed."""

    def __init__(self, policy: Policy, grants: Sequence[Grant], effects: Sequence[Effect]) -> None:
        self._policy = policy
        automatic = [path for rule, path in policy.rules.paths if rule.action == "automatic"]
        self.write: list[Path] = []
        self.read: list[Path] = []
        given = [(g.kind, g.target) for g in grants] + [(e.kind, e.target) for e in effects]
        given = [(kind, target) for kind, target in given if kind in ("read", "write")]
        declared = {effect.target for effect in effects}
        for kind, target in [*(("write", path) for path in (str(policy.workspace.path), *automatic)), *given]:
            path = Path(target)
            # A link put in a granted path's place since must not carry the grant elsewhere.
            if path.resolve() != path or not (target in declared or path.exists()):
                continue
            if (
                kind == "write"
                and policy.judge(Effect(kind="write", target=target), grants).verdict != "deny"
            ):
                self.write.append(path)
            elif policy.judge(Effect(kind="read", target=target), grants).verdict != "deny":
                self.read.append(path)
        self.write = list(dict.fromkeys(self.write))
        self.read = [path for path in dict.fromkeys(self.read) if path not in self.write]

    def _guarded(self, survey: Survey) -> list[Path]:
        ruled = [Path(path) for rule, path in self._policy.rules.paths if rule.action != "automatic"]
        usual = [Path.home() / name for name in (*sorted(sensitive.CREDENTIALS), *sensitive.HOME_CREDENTIALS)]
        return list(dict.fromkeys([*survey.credentials, *ruled, *filter(Path.exists, usual)]))

    def hidden(self, survey: Survey) -> list[Path]:
        return [path for path in self._guarded(survey) if path not in self.read and path not in self.write]

    def frozen(self, survey: Survey) -> list[Path]:
        tops = [folder / sensitive.REPOSITORY for folder in self.write if folder.is_dir()]
        configuration = [self._policy.workspace.path / name for name in sensitive.CONFIGURATION]
        only_read = [path for path in self._guarded(survey) if path in self.read]
        kept = [path for path in (*configuration, *only_read) if path not in self.write]
        return list(dict.fromkeys([*tops, *survey.repositories, *kept]))
