"""What other features may ask of MCP."""

import json
from pathlib import Path

from deskhand.base.problems import Problem
from deskhand.features.mcp import configuration, definitions, secrecy


def without_typed_secrets(path: Path) -> bytes | None:
    """The file with inputs in place of the secrets typed into it, or None if it has none.

    What cannot be read may hold some, and is left out.
    """
    public, differs = {}, False
    try:
        entries = definitions.entries(configuration.document_at(path))
    except Problem:
        entries, differs = {}, True
    for name, entry in entries.items():
        try:
            definition, secrets = secrecy.split(definitions.from_entry(name, entry))
        except Problem:
            differs = True
            continue
        public[name] = definitions.to_entry(definition) | {"disabled": entry.get("disabled") is True}
        differs = differs or bool(secrets)
    return json.dumps({"mcpServers": public}, indent=2).encode() if differs else None
