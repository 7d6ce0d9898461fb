"""The model's text as git's arguments. None can be read as an option, a refspec or pathspec magic."""

from typing import Annotated

from pydantic import AfterValidator, Field

from deskhand.protocol.git import MESSAGE_CHARACTERS, PATHS_AT_MOST


def _revision(text: str) -> str:
    if not text or text[0] in "-+^" or ":" in text or " " in text or not text.isprintable():
        raise ValueError("give a branch, a tag or a commit, such as main or HEAD~2")
    return text


def _name(text: str) -> str:
    if any(mark in _revision(text) for mark in ("~", "^", "?", "*", "[", "\\", "..", "@{")) or text == "HEAD":
        raise ValueError("give a plain name, such as fix/totals")
    return text


def _plain(text: str) -> str:
    if not text.strip() or "\0" in text:
        raise ValueError("it must not be empty")
    return text


Revision = Annotated[str, Field(max_length=250), AfterValidator(_revision)]
Name = Annotated[str, Field(max_length=250), AfterValidator(_name)]
Text = Annotated[str, Field(max_length=4096), AfterValidator(_plain)]
Message = Annotated[str, Field(max_length=MESSAGE_CHARACTERS), AfterValidator(_plain)]
Paths = Annotated[list[Text], Field(default_factory=list, max_length=PATHS_AT_MOST)]
