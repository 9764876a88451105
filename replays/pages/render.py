"""Jinja set up for our pages: autoescaped, with the style and the scripts written inline."""

from importlib.resources import files

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup


def asset(name: str) -> Markup:
    """The text of `base.css`, `viewer.css`, `viewer.js`, `grid.css`, `grid.js` or the like."""
    return Markup(files("replays.pages").joinpath("assets", name).read_text("utf-8"))


def environment(*loaders: PackageLoader) -> Environment:
    """Templates can extend `page.html`, and call `asset(name)`. Pass data with `|tojson`."""
    pages = Environment(
        loader=ChoiceLoader([*loaders, PackageLoader("replays.pages")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.globals["asset"] = asset
    pages.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    return pages
