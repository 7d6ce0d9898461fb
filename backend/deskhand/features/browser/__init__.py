"""The browser."""

from collections.abc import Sequence

from deskhand.agent.tool import Tool
from deskhand.agent.toolbox import Toolset
from deskhand.runtime.feature import Feature


def _tools() -> Sequence[type[Tool]]:
    from deskhand.features.browser.tools import acting, files, filling, reading

    # A search for "browser" alone gives the first five.
    return (
        *(reading.BrowserOpen, acting.BrowserClick, filling.BrowserFill, reading.BrowserRead),
        *(files.BrowserScreenshot, acting.BrowserPress, reading.BrowserMove, reading.BrowserTabs),
        *(acting.BrowserScript, acting.BrowserDialog, files.BrowserUpload, files.BrowserDownload),
    )


def _check() -> str:
    from deskhand.features.browser.engine import driver_version

    return driver_version()


FEATURE = Feature("browser", Toolset(_tools, index="browser: use websites"), check=_check)
