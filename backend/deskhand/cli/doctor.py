"""`deskhand doctor`: try each part, and say what to do about those that fail."""

import os
import platform
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from deskhand import __version__
from deskhand.agent.schemas import describe
from deskhand.app import FEATURES
from deskhand.base import bundle
from deskhand.base.home import Home
from deskhand.base.logs import as_problem
from deskhand.base.problems import Problem
from deskhand.base.settings import SettingsFile
from deskhand.cli.commands import put_json
from deskhand.cli.language import t
from deskhand.cli.local import Local, open_local
from deskhand.cli.remote import Remote
from deskhand.cli.terminal import put
from deskhand.models.providers import default_model
from deskhand.models.trial import try_text
from deskhand.runtime.feature import Feature

MARKS = {"ok": "✓", "warning": "!", "failed": "✗"}


def _feature(feature: Feature) -> str:
    tools = [describe(tool).name for tool in feature.toolset.load()] if feature.toolset else []
    if feature.routes:
        feature.routes.load()
    return "; ".join(filter(None, [", ".join(tools), feature.check and feature.check()])) or t(
        "loaded", "已加载"
    )


def _libraries() -> str:
    import anthropic
    import cryptography.fernet
    import genai_prices
    import keyring
    import openai
    import PIL.Image
    import rapidfuzz

    loaded = (openai, anthropic, cryptography, PIL, rapidfuzz, genai_prices)
    store = type(keyring.get_keyring()).__module__
    return ", ".join([*(f"{module.__name__} {module.__version__}" for module in loaded), store])


def _imports() -> str:
    from deskhand.cli.imports import check_imports

    count = check_imports(Path(bundle.inside("deskhand")))
    return t(f"those of all {count} modules resolve", f"全部 {count} 个模块的导入均可用")


def _settings(home: Home) -> str:
    if fault := SettingsFile(home.settings).look().fault:
        raise fault
    return str(home.settings) if home.settings.exists() else t("the defaults", "默认值")


def _web_app() -> str:
    from deskhand.server import api, web_app

    api.Api()
    if not web_app.is_built():
        raise Problem("It is not built; run `npm run setup`.", "尚未构建，请运行 `npm run setup`。")
    return t("built", "已构建")


def _sandbox(local: Local) -> str:
    status = local.wait(local.runs.guard(local.account).sandbox.status(again=True))
    if status.problem:
        raise Problem(status.problem.en, status.problem.zh)
    return f"{status.name}; " + t("it passed the self-test", "已通过自检")


def _model(local: Local, test: bool) -> str:
    settings = local.runs.installation.settings.read()
    library = local.runs.library
    model = local.wait(library.find(default_model(settings, os.environ), local.account, os.environ))
    if test:
        model = local.wait(library.inspect(model, os.environ))
        local.wait(try_text(library, model))
        if model.unfit:
            raise model.unfit
    outcome = (
        t("answered", "已应答")
        if test
        else t("--test-model sends it a request", "可用 --test-model 发送测试请求")
    )
    return f"{model.id} @ {model.provider.host or 'llama-server'}; {outcome}"


def doctor(home: Home, options: Namespace) -> int:
    failed = False

    def report(name: str, label: str, check: Callable[[], str], otherwise: str = "failed") -> None:
        nonlocal failed
        try:
            status, detail = "ok", check()
        except Exception as error:
            problem = as_problem(error, home)
            status, detail = otherwise, t(problem.en, problem.zh)
        failed |= status == "failed"
        if options.json:
            put_json({"id": name, "status": status, "detail": detail})
        else:
            put(f"{MARKS[status]} {t(name, label)}: {detail}")

    with ExitStack() as stack:
        opened: list[Local] = []

        def storage() -> str:
            local = stack.enter_context(open_local(home))
            assert local.runs  # raises what kept the database from opening
            opened.append(local)
            return str(home.path)

        report(
            "version",
            "版本",
            lambda: f"{__version__}, Python {platform.python_version()}, {platform.system()}",
        )
        report("data", "数据", storage)
        report("settings", "设置", partial(_settings, home))
        report("libraries", "依赖库", _libraries)
        if bundle.CONTENTS:
            report("imports", "模块导入", _imports)
        for feature in FEATURES:
            report(feature.name, feature.name, partial(_feature, feature))
        report("web app", "网页应用", _web_app)
        remote = Remote.find(home)
        report("backend", "后端", lambda: remote.url if remote else t("none is serving", "未在运行"))
        for local in opened:
            report("confinement", "隔离", partial(_sandbox, local), "warning")
            test = options.test_model
            report("model", "模型", partial(_model, local, test), "failed" if test else "warning")
    return int(failed)
