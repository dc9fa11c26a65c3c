"""Checks replies against openapi.yaml. Every reply that a test gets passes through here."""

import re
from urllib.parse import urlencode

import jsonschema
import yaml
from harness import ROOT

FILE = ROOT / "docs/openapi.yaml"
SOURCE = yaml.safe_load(FILE.read_text())


def resolved(node):
    """Replaces references, and makes each object's schema reject any member that the file does not describe."""
    if isinstance(node, list):
        return [resolved(item) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        _, _, kind, name = node["$ref"].split("/")
        return resolved(SOURCE["components"][kind][name])
    closed = {"additionalProperties": False} if node.get("type") == "object" else {}
    return closed | {key: resolved(value) for key, value in node.items()}


OPERATIONS = {
    (method.upper(), path): operation | {"parameters": item.get("parameters", []) + operation.get("parameters", [])}
    for path, item in resolved(SOURCE["paths"]).items()
    for method, operation in item.items()
    if method != "parameters"
}


def validate(value, schema):
    jsonschema.Draft202012Validator(schema).validate(value)


def example(operation, path, order_id):
    """The target and the body that the file's examples make."""
    values = {place: {} for place in ["path", "query", "header"]}
    for parameter in operation["parameters"]:
        if "example" in parameter:
            values[parameter["in"]][parameter["name"]] = parameter["example"]
    content = operation.get("requestBody", {}).get("content", {}).get("application/json", {})
    body = content.get("example")
    validate(body, content.get("schema", {}))
    return path.format_map({"id": order_id} | values["path"]) + "?" + urlencode(values["query"]), body


def example_on_new_order(operation, path, daemon):
    order = daemon.place()
    if path.endswith(("/refunds", "/credits", "/voids")):
        daemon.ok("order.pay", order=order["id"], cents=order["totalCents"], method="cash")
    if path.endswith(("/credits", "/details")):
        daemon.ok("order.update", order=order["id"], status="delivered", override=True)
    return example(operation, path, order["id"])


def schema_of_reply(method, target, status, headers):
    """Checks a reply's status and headers, and gives its body's schema. Pages and unknown routes may have any body."""
    for (known, path), operation in OPERATIONS.items():
        if known == method and re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", path), target.split("?")[0]):
            response = operation["responses"][str(status)]
            for name, header in response.get("headers", {}).items():
                validate(headers[name], header["schema"])
            if "content" not in response:
                return {"const": ""}
            return response["content"][headers.get_content_type()]["schema"]
    return {}
