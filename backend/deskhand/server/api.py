"""The HTTP interface and its OpenAPI description, which also covers the events and the socket."""

import asyncio
import functools
import operator
import warnings
from typing import Any

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from pydantic import TypeAdapter
from pydantic.warnings import UnsupportedFieldAttributeWarning
from starlette.types import Receive, Scope, Send

from deskhand import __version__
from deskhand.app import FEATURES
from deskhand.protocol.catalog import CORE_EVENTS
from deskhand.protocol.events import Delta
from deskhand.protocol.resources import Failure
from deskhand.protocol.socket import (
    ClientFrame,
    ConversationChanged,
    ConversationRemoved,
    LiveData,
    LiveEnded,
    Reply,
)
from deskhand.runtime.feature import Routes
from deskhand.server import conversation_routes, setup_routes, signin_routes, socket, tail_routes
from deskhand.server.refusals import add_refusals
from deskhand.server.tail import Omitted

# FastAPI silences this itself while it builds a route's validators, but ours are built on first use.
warnings.filterwarnings("ignore", category=UnsupportedFieldAttributeWarning)


class Api(FastAPI):
    def __init__(self) -> None:
        super().__init__(
            title="Deskhand",
            version=__version__,
            docs_url=None,
            redoc_url=None,
            responses={"4XX": {"model": Failure}},
            generate_unique_id_function=lambda route: route.name,
        )
        for module in (signin_routes, setup_routes, conversation_routes, tail_routes, socket):
            self.include_router(module.router)
        self._unloaded = {
            feature.routes: set(feature.routes.segments.split()) for feature in FEATURES if feature.routes
        }
        add_refusals(self)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope["path"].split("/")
        for routes in [routes for routes, segments in self._unloaded.items() if segments.intersection(path)]:
            await asyncio.to_thread(routes.load)
            self._include(routes)
        await super().__call__(scope, receive, send)

    def _include(self, routes: Routes) -> None:
        if self._unloaded.pop(routes, None):
            self.include_router(routes.load(), prefix="/api")

    def openapi(self) -> dict[str, Any]:
        if self.openapi_schema is None:
            for routes in list(self._unloaded):
                self._include(routes)
            schema = get_openapi(title=self.title, version=self.version, routes=self.routes)
            schemas = _frame_schemas() | schema["components"]["schemas"]
            schema["components"]["schemas"] = dict(sorted(schemas.items()))
            self.openapi_schema = schema
        return self.openapi_schema


def _frame_schemas() -> dict[str, Any]:
    events: Any = functools.reduce(operator.or_, [*CORE_EVENTS, *(e for f in FEATURES for e in f.events)])
    named, definitions = TypeAdapter.json_schemas(
        [
            ("LogEvent", "serialization", TypeAdapter(events)),
            (
                "ServerFrame",
                "serialization",
                TypeAdapter(
                    events | Delta | Reply | ConversationChanged | ConversationRemoved | LiveData | LiveEnded
                ),
            ),
            ("Omitted", "serialization", TypeAdapter(Omitted)),
            ("ClientFrame", "validation", TypeAdapter(ClientFrame)),
        ],
        ref_template="#/components/schemas/{model}",
    )
    return {name: schema for (name, _), schema in named.items()} | dict(definitions["$defs"])
