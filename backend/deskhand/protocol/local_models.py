"""Downloads, and the models that Deskhand runs itself."""

from deskhand.protocol.safety import Editable


class DownloadSettings(Editable):
    """`[downloads]` in `config.toml`."""
