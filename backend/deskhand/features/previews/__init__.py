"""Files of the workspace, as the previews and the editor need them."""

from deskhand.runtime.feature import Feature

FEATURE = Feature("previews")
