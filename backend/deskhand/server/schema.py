"""Prints the OpenAPI description, from which the TypeScript types are generated."""

import json

from deskhand.server.api import Api

if __name__ == "__main__":
    print(json.dumps(Api().openapi(), indent=1))
