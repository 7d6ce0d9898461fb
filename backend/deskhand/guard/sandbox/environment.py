"""The variables that a confined command sees. Only those named here get in, so no key does by accident."""

import re
import sys
from collections.abc import Mapping
from pathlib import Path

PLAIN = re.compile(
    r"LANG|LANGUAGE|LC_\w+|TZ|USER|LOGNAME|CI|SOURCE_DATE_EPOCH|GIT_(AUTHOR|COMMITTER)_(NAME|EMAIL)"
    r"|(PIP|UV)_(INDEX|INDEX_URL|EXTRA_INDEX_URL|DEFAULT_INDEX|FIND_LINKS|TRUSTED_HOST|NO_INDEX|NATIVE_TLS)"
    r"|(NPM_CONFIG|YARN|COREPACK_NPM)_REGISTRY|GO(PROXY|SUMDB|NOSUMDB|PRIVATE|NOPROXY|TOOLCHAIN)"
    r"|RUSTUP_DIST_SERVER|HF_ENDPOINT",
    re.IGNORECASE,
)
# These describe the host's programs, and would mislead those of a container.
NATIVE = re.compile(
    r"PATH|SHELL|VIRTUAL_ENV|CONDA_(PREFIX|DEFAULT_ENV)|JAVA_HOME|GOROOT|(PYENV|RBENV|NODENV)_VERSION"
    r"|RUSTUP_TOOLCHAIN|CC|CXX|PKG_CONFIG_PATH|DEVELOPER_DIR|SDKROOT|NIX_PATH|LOCALE_ARCHIVE"
    r"|SYSTEMROOT|SYSTEMDRIVE|WINDIR|COMSPEC|PATHEXT|OS|USERNAME|PROGRAM(FILES|DATA|W6432)|PROGRAMFILES\(X86\)"
    r"|PSMODULEPATH|NUMBER_OF_PROCESSORS|PROCESSOR_ARCHITECTURE",
    re.IGNORECASE,
)
CERTIFICATES = re.compile(
    r"(NIX_)?SSL_CERT_(FILE|DIR)|(REQUESTS|CURL|AWS)_CA_BUNDLE|NODE_EXTRA_CA_CERTS|PIP_CERT|NPM_CONFIG_CAFILE"
    r"|(GIT_SSL|CARGO_HTTP)_CAINFO|HTTPLIB2_CA_CERTS|GRPC_DEFAULT_SSL_ROOTS_FILE_PATH",
    re.IGNORECASE,
)
# A download waits for as long as the user takes to allow its host.
PATIENCE = dict.fromkeys(("PIP_TIMEOUT", "UV_HTTP_TIMEOUT", "CARGO_HTTP_TIMEOUT"), "600")
# Update checks and telemetry would each ask the user about a host that the work does not need.
QUIET = {
    "NPM_CONFIG_UPDATE_NOTIFIER": "false",
    "NO_UPDATE_NOTIFIER": "1",
    "YARN_DISABLE_SELF_UPDATE_CHECK": "true",
    "YARN_ENABLE_TELEMETRY": "0",
    "PIP_DISABLE_PIP_VERSION_CHECK": "1",
    "PDM_CHECK_UPDATE": "false",
    "CONDA_NOTIFY_OUTDATED_CONDA": "false",
    "DENO_NO_UPDATE_CHECK": "1",
    "GH_NO_UPDATE_NOTIFIER": "1",
    "HOMEBREW_NO_AUTO_UPDATE": "1",
    "HOMEBREW_NO_ANALYTICS": "1",
    "POWERSHELL_UPDATECHECK": "Off",
    "POWERSHELL_TELEMETRY_OPTOUT": "1",
    "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
    "CHECKPOINT_DISABLE": "1",
    "DO_NOT_TRACK": "1",
    "NG_CLI_ANALYTICS": "false",
    "SCARF_ANALYTICS": "false",
    "STORYBOOK_DISABLE_TELEMETRY": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    **{f"{name}_TELEMETRY_DISABLED": "1" for name in ("NEXT", "NUXT", "ASTRO", "GATSBY", "TURBO")},
}
# The workspace is a mount of its own, where git would stop short of a repository that was granted around it.
GIT = {"GIT_DISCOVERY_ACROSS_FILESYSTEM": "1"}
SIGN_IN = re.compile(r"(?<=://)[^/\s]*@")
QUERY = re.compile(r"""(://[^\s?"']*)\?[^\s,"']*""")


def without_tokens(text: str) -> str:
    """Every address in it loses its user, password and query."""
    return QUERY.sub(r"\1", SIGN_IN.sub("", text))


def certificates(environment: Mapping[str, str]) -> list[Path]:
    return [Path(value) for name, value in environment.items() if CERTIFICATES.fullmatch(name) and value]


def confined_environment(given: Mapping[str, str], home: Path, temp: Path, *, native: bool) -> dict[str, str]:
    kept = {name: without_tokens(value) for name, value in given.items() if PLAIN.fullmatch(name)}
    if native:
        kept |= {n: value for n, value in given.items() if NATIVE.fullmatch(n) or CERTIFICATES.fullmatch(n)}
    own = {"HOME": home, "TMPDIR": temp}
    if native and sys.platform == "win32":
        own |= {"USERPROFILE": home, "TEMP": temp, "TMP": temp}
        own |= {"APPDATA": home / "AppData" / "Roaming", "LOCALAPPDATA": home / "AppData" / "Local"}
    return kept | PATIENCE | QUIET | GIT | {name: str(path) for name, path in own.items()}
