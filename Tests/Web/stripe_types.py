"""What Stripe's official library says of the API: the parameters of each call, and the members of each object."""

import ast
import functools
import pathlib

LIBRARY = pathlib.Path(__file__).resolve().parents[2] / ".build/stripe/stripe"


@functools.cache
def classes(path):
    """By class, each member's annotation, for one of the library's files."""
    tree = ast.parse((LIBRARY / path).read_text())
    return {
        node.name: {member.target.id: member.annotation for member in node.body if isinstance(member, ast.AnnAssign)}
        for node in tree.body
        if isinstance(node, ast.ClassDef)
    }


@functools.cache
def version():
    return ast.literal_eval((LIBRARY / "_api_version.py").read_text().split("CURRENT = ")[1].splitlines()[0])


def blank(path, name):
    """An object that has every member, each of them null."""
    return dict.fromkeys(classes(path)[name])


def unknown_parameter(parameters, path, name):
    """The first parameter, at any depth, that the library's type lacks. None if there is none."""
    known = classes(path)
    for key, value in parameters.items():
        if key not in known[name]:
            return key
        text = ast.unparse(known[name][key])
        inner = [word for word in "".join(c if c.isalnum() else " " for c in text).split() if word in known]
        for item in value if isinstance(value, list) else [value]:
            if isinstance(item, dict) and inner and (found := unknown_parameter(item, path, inner[0])):
                return f"{key}[{found}]"
    return None
