"""Bringing commits in: from the sandbox, or through a relay when the user's sign-in was approved."""

import contextlib
from collections.abc import Iterator

from deskhand.base.problems import Problem
from deskhand.features.git.address import Address
from deskhand.features.git.relay import REMOTE, relay_to, wants_sign_in
from deskhand.features.git.runner import Git


@contextlib.contextmanager
def _anonymously(address: Address) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        if not wants_sign_in(problem.en):
            raise
        raise Problem(
            f"{address.shown} is private or missing; call again with sign_in=true, which asks the user.",
            f"{address.shown} 是私有仓库或不存在，请带上 sign_in=true 重试，届时会征求用户同意。",
        ) from None


async def fetch(git: Git, remote: str, address: Address, *, signed_in: bool) -> str:
    async def take(source: str) -> str:
        done = await git.change("fetch", "--", source, f"+refs/heads/*:refs/remotes/{remote}/*", hooks=False)
        news = [line for line in done.text.splitlines() if line.startswith(" ")]
        return "\n".join([f"From {address.shown}", *news]) if news else f"Nothing new at {address.shown}."

    if not signed_in:
        with _anonymously(address):
            return await take(address.from_sandbox)
    async with relay_to(git, address) as relay:
        await relay.borrow()
        await relay.know_of(remote)
        await relay.run("fetch", "-q", "--no-write-fetch-head", REMOTE, "+refs/heads/*:refs/heads/*")
        return await take(str(relay.folder))


async def clone(
    git: Git, address: Address, branch: str | None, depth: int | None, *, signed_in: bool
) -> None:
    """Into `git.folder`, which is empty. A new repository has no hooks or programs of its own to run."""
    options = [*([f"--branch={branch}"] if branch else []), *([f"--depth={depth}"] if depth else [])]

    async def take(source: str) -> None:
        await git.arrange("clone", "-q", "--no-local", "--origin=origin", *options, "--", source, ".")

    if signed_in:
        async with relay_to(git, address) as relay:
            await relay.run("clone", "-q", "--bare", "--template=", *options, "--", address.url, "copy")
            await take(str(relay.folder / "copy"))
    else:
        with _anonymously(address):
            await take(address.from_sandbox)
    await git.arrange("remote", "set-url", "--", "origin", address.url)
