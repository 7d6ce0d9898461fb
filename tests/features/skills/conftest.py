from urllib.parse import urlencode

import pytest


@pytest.fixture
def mine(home):
    return home.path / "users/owner/skills"


@pytest.fixture
def listed(desk):
    """The first skill of each name, other than the built-in ones."""

    def listed():
        skills = desk.local.call("GET", f"/skills?{urlencode({'folder': desk.work})}")
        return {skill["name"]: skill for skill in reversed(skills) if skill["place"] != "built_in"}

    return listed
