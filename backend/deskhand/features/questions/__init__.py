"""Asking the user."""

from deskhand.agent.toolbox import Toolset
from deskhand.features.questions.tool import AskUser
from deskhand.runtime.feature import Feature

FEATURE = Feature("questions", Toolset(lambda: (AskUser,), listed=True))
