import subprocess
import sys

PROGRAM = """
import sys
from deskhand.models.deferred import defer_package
defer_package("openai.types")
defer_package("openai.types.responses")
import openai
assert "openai.types.responses.response" not in sys.modules
from openai.types.responses import Response
assert openai.types.responses.Response is Response
assert openai.types.Model.model_fields["id"]
assert openai.OpenAI(api_key="x").responses.create
"""


def test_the_deferred_parts_of_the_sdk_load_when_they_are_used():
    done = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
