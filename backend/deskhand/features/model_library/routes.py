"""First run, providers and the model library over HTTP."""

import os
from collections.abc import Mapping

from fastapi import APIRouter

from deskhand.features.model_library.editing import Editor
from deskhand.features.model_library.overview import library_models, offered
from deskhand.models.detection import detect
from deskhand.models.providers import Model, default_model
from deskhand.models.setup import chosen_model, chosen_provider, current_setup
from deskhand.protocol.setup import (
    Entry,
    Found,
    FromCaller,
    KnownModel,
    ModelChoice,
    ModelLibrary,
    ProviderChoice,
    Roles,
    Setup,
    TestReport,
    TestRequest,
)
from deskhand.runtime.caller import Caller
from deskhand.runtime.opening import run_environment
from deskhand.runtime.rights import ADMINISTRATORS

router = APIRouter()


def _editor(caller: Caller) -> Editor:
    return Editor(caller.account, caller.runs.library)


async def _chosen(caller: Caller, choice: ModelChoice) -> Model:
    return await chosen_model(
        caller.account, caller.runs.library, choice, run_environment(choice.environment)
    )


async def _test(caller: Caller, model: Model, environment: Mapping[str, str]) -> TestReport:
    from deskhand.models.trial import try_model

    library = caller.runs.library
    library.forget(model)
    return await try_model(library, await library.inspect(model, environment))


@router.get("/setup")
async def get_setup(caller: Caller) -> Setup:
    return await current_setup(caller.account, caller.runs.library)


@router.post("/setup/detect")
async def detect_models(caller: Caller, request: FromCaller) -> list[Found]:
    return await detect(caller.account, caller.runs.connections, run_environment(request.environment))


@router.put("/setup/model", dependencies=ADMINISTRATORS)
async def choose_model(caller: Caller, choice: ModelChoice, main: bool = True) -> Setup:
    model = await _chosen(caller, choice)
    await _editor(caller).save_provider(model.provider, choice)
    _editor(caller).add(model, main=main)
    return await get_setup(caller)


@router.post("/setup/test")
async def test_choice(caller: Caller, choice: ModelChoice) -> TestReport:
    return await _test(caller, await _chosen(caller, choice), run_environment(choice.environment))


@router.post("/setup/models")
async def list_provider_models(caller: Caller, choice: ProviderChoice) -> list[KnownModel]:
    provider = await chosen_provider(caller.account, choice, run_environment(choice.environment))
    return await offered(provider, caller.runs.library)


@router.put("/providers", status_code=204, dependencies=ADMINISTRATORS)
async def save_provider(caller: Caller, choice: ProviderChoice) -> None:
    provider = await chosen_provider(caller.account, choice, run_environment(choice.environment))
    await _editor(caller).save_provider(provider, choice)


@router.delete("/providers/{id}", status_code=204, dependencies=ADMINISTRATORS)
async def remove_provider(caller: Caller, id: str) -> None:
    await _editor(caller).remove_provider(id)


@router.get("/models")
async def get_library(caller: Caller) -> ModelLibrary:
    return ModelLibrary(
        roles=_editor(caller).roles(),
        overriding=os.environ.get("DESKHAND_MODEL", "").strip() or None,
        models=await library_models(caller.account, caller.runs.library),
    )


@router.put("/models", status_code=204, dependencies=ADMINISTRATORS)
async def save_model(caller: Caller, entry: Entry, replacing: str | None = None) -> None:
    """With `replacing`, that entry is renamed, and keeps its roles and headers."""
    await _editor(caller).save(entry, replacing or entry.id)


@router.delete("/models", status_code=204, dependencies=ADMINISTRATORS)
async def remove_model(caller: Caller, id: str) -> None:
    await _editor(caller).remove(id)


@router.patch("/models/roles", dependencies=ADMINISTRATORS)
async def change_roles(caller: Caller, changes: Roles) -> Roles:
    """Changes the roles that are given. Null clears one."""
    editor = _editor(caller)
    editor.set_roles(editor.roles().model_copy(update=changes.model_dump(exclude_unset=True)))
    return editor.roles()


@router.post("/models/test")
async def test_model(caller: Caller, request: TestRequest) -> TestReport:
    environment = run_environment(request.environment)
    name = request.model or default_model(caller.account.installation.settings.read(), environment)
    model = await caller.runs.library.find(name, caller.account, environment)
    report = await _test(caller, model, environment)
    _editor(caller).remember_vision(model)
    return report
